// Package secret holds aws_secretsmanager_secret and its data source.
package secret

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const (
	window        = "recovery_window_in_days"
	forceReplicas = "force_overwrite_replica_secret"

	longestName   = 512
	longestWindow = 30
)

var nameCharacters = regexp.MustCompile(`^[\w/+=.@-]+$`)

func nameOfAtMost(length int) arg.Option {
	return arg.MatchesUpTo(length, fmt.Sprintf("at most %d letters, digits and characters of /_+=.@-", length), nameCharacters)
}

func arguments() arg.Fields {
	windows := []int{0}
	for days := 7; days <= longestWindow; days++ {
		windows = append(windows, days)
	}
	return arg.Fields{
		"id":          arg.ID("ARN of the secret."),
		"arn":         arg.String("ARN of the secret.", arg.ReadOnly),
		"name":        arg.String("Name of the secret. If omitted, one is generated.", arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"), nameOfAtMost(longestName)),
		"name_prefix": arg.String("Start of a generated name.", arg.Computed, arg.ForceNew, arg.Excludes("name"), nameOfAtMost(longestName-names.SuffixLength)),
		"description": arg.String("Description of the secret."),
		"kms_key_id":  arg.String("Id, ARN or alias of the KMS key that encrypts its versions. Defaults to the key that AWS manages."),
		"policy": arg.String("Resource policy, as JSON. It is compared by meaning. If omitted, the policy does not change, and `{}` deletes it.",
			arg.Computed, policydoc.Syntax),
		window: arg.Int("Days for which a deleted secret can be restored and keeps its name taken: 7 to 30, or 0 to delete it at once. "+
			"A replacement takes the longer of the old and the new value.", arg.Default(longestWindow), arg.IntOneOf(windows...)),
		forceReplicas: arg.Bool("Whether a new replica writes over a secret of the same name in its region.", arg.Default(false)),
		"replica": arg.BlockSet("A copy of the secret in another region. With no such block, the replicas that the secret has stay.", arg.Fields{
			"region":             arg.String("Region of the replica.", arg.Required),
			"kms_key_id":         arg.String("KMS key in that region. Defaults to the key that AWS manages. Changing it makes the replica again.", arg.Computed),
			"status":             arg.String("`InProgress`, `InSync` or `Failed`.", arg.ReadOnly),
			"status_message":     arg.String("What AWS says about the status.", arg.ReadOnly),
			"last_accessed_date": arg.String("The day on which the replica was last read, in RFC 3339.", arg.ReadOnly),
		}, arg.Computed),
		"region":   arg.Region(),
		"tags":     arg.Tags(),
		"tags_all": arg.TagsAll(),
	}
}

// Resource returns aws_secretsmanager_secret.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "secret",
		Description: "A secret in Secrets Manager. Its value is an `aws_secretsmanager_secret_version`.",
		Schema:      arguments(),
		Rules: plan.Rules{
			"policy":     {KeepSpelling: true, Same: samePolicy},
			"kms_key_id": {KeepSpelling: true, Same: plan.SameOrDefault("alias/aws/secretsmanager")},
			"replica":    {Key: "region"},
			window:       {ZeroIsValue: true},
		},
		Local:         []string{window, forceReplicas},
		Safeguards:    []string{window},
		Identity:      []resource.IdentityPart{{Name: "arn", Description: "ARN of the secret."}},
		Tags:          &resource.Tagger{Add: addTags, Remove: removeTags},
		TagPolicyType: "secretsmanager:secret",
		Naming: resource.Naming{
			Key:             func(b block.Block) ledger.Key { return secretsmanager.SecretKey(b.String("name")) },
			GeneratedPrefix: "terraform-",
			Find:            find,
		},
		Recovery: resource.Recovery{
			NotFound: []string{"ResourceNotFoundException"},
			Transients: []retry.Transient{
				// A secret that was deleted with no recovery window keeps its name for a moment too.
				retry.On(errNameHeld, retry.PropagationWindow),
				retry.OnMessage(retry.PropagationWindow, "MalformedPolicyDocumentException", "unsupported principal"),
				retry.OnMessage(retry.ReplicaLagWindow, "InvalidParameterException", "still has replica"),
			},
		},
		Adjust: planPolicy,

		Create:      create,
		AfterCreate: []resource.Change{{Of: []string{"policy"}, Send: setPolicy}},
		Read:        read,
		Changes: []resource.Change{
			{Of: []string{"replica"}, Send: setReplicas},
			{Of: []string{"description", "kms_key_id"}, Send: update},
			{Of: []string{"policy"}, Send: setPolicy},
		},
		Delete: remove,
		Exists: func(ctx context.Context, o *resource.Operation) error {
			_, err := describe(ctx, o.Client, o.ID())
			return err
		},

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("arn"), Hint: func(o *resource.Operation) string { return lookUpARN(o.State.String("name")) }},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

var errNameHeld = errors.New("a secret of this name is scheduled for deletion")

func lookUpARN(name string) string {
	return fmt.Sprintf(`"$(aws secretsmanager describe-secret --secret-id '%s' --query ARN --output text)"`, name)
}

func create(ctx context.Context, o *resource.Operation) error {
	name := o.Planned.String("name")
	out, err := conns.SecretsManager(o.Client).CreateSecret(ctx, &api.CreateSecretInput{
		Name: &name, ClientRequestToken: secretsmanager.NewToken(), Description: new(o.Planned.String("description")), KmsKeyId: o.Planned.StringPointer("kms_key_id"),
		AddReplicaRegions: block.NilIfEmpty(block.Each(o.Planned, "replica", expandReplica)), ForceOverwriteReplicaSecret: o.Planned.Bool(forceReplicas),
		Tags: expandTags(o.Tags),
	})
	if tfawserr.ErrMessageContainsAny(err, "InvalidRequestException", "scheduled for deletion", "was deleted") {
		return fmt.Errorf("%w, and holds the name until its recovery window ends. Choose another name, or use name_prefix. "+
			"Or restore it and adopt it:\n  aws secretsmanager restore-secret --region %[2]s --secret-id '%[3]s'\n  terraform import ADDRESS %[4]s\n"+
			"Or delete it for good, with all its values:\n  aws secretsmanager delete-secret --region %[2]s --secret-id '%[3]s' --force-delete-without-recovery\n\n%[5]w",
			errNameHeld, o.Client.Region, name, lookUpARN(name), err)
	}
	if err == nil {
		o.Set(block.Block{"id": out.ARN, "arn": out.ARN, "name": name})
	}
	return err
}

func update(ctx context.Context, o *resource.Operation) error {
	in := &api.UpdateSecretInput{SecretId: new(o.ID()), ClientRequestToken: secretsmanager.NewToken(), Description: new(o.Planned.String("description"))}
	if o.Changed("kms_key_id") {
		in.KmsKeyId = new(o.Planned.String("kms_key_id")) // An empty one goes back to the key that AWS manages.
	}
	_, err := conns.SecretsManager(o.Client).UpdateSecret(ctx, in)
	return err
}

// remove looks first, because a forced delete would end the recovery window that someone else's delete has begun.
func remove(ctx context.Context, o *resource.Operation) error {
	held, err := describe(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	if err := removeReplicas(ctx, o, replicaRegions(held)); err != nil {
		return err
	}
	in := &api.DeleteSecretInput{SecretId: new(o.ID())}
	if days := recoveryWindow(o); days == 0 {
		in.ForceDeleteWithoutRecovery = new(true)
	} else {
		in.RecoveryWindowInDays = &days
	}
	_, err = conns.SecretsManager(o.Client).DeleteSecret(ctx, in)
	return secretsmanager.MarkNotFound(err)
}

// recoveryWindow is 0 only where 0 is written. An import by hashicorp/aws leaves the argument null.
func recoveryWindow(o *resource.Operation) (longest int64) {
	for _, b := range append([]block.Block{o.Prior}, o.Successors()...) {
		days := cmp.Or(b.Int32(window), new(int32(longestWindow)))
		longest = max(longest, int64(*days))
	}
	return longest
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	parsed, err := arn.Parse(id)
	if err != nil || !strings.HasPrefix(parsed.Resource, "secret:") {
		return nil, errors.New("the id must be the secret's ARN")
	}
	return block.Block{"id": id, "arn": id, "region": parsed.Region}, nil
}
