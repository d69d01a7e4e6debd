// Package managedpolicy holds aws_iam_policy.
package managedpolicy

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
)

const delay = "delay_after_policy_creation_in_ms"

var document = policydoc.Argument{Name: "policy", Kind: policy.Managed}

// Resource returns aws_iam_policy.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "IAM policy",
		Description: "A managed IAM policy, which can be attached to roles.",
		Schema: arg.Fields{
			"arn":              arg.String("ARN of the policy.", arg.ReadOnly),
			"attachment_count": arg.Int("Number of roles, users and groups that have the policy.", arg.ReadOnly),
			delay:              arg.Int("Milliseconds between storing a new version and making it the default."),
			"description":      arg.String("What the policy is for.", arg.ForceNew),
			"id":               arg.ID("ARN of the policy."),
			"name":             iam.Name("policy", iam.LongestPolicyName),
			"name_prefix":      iam.NamePrefix(iam.LongestPolicyName),
			"path":             iam.Path(),
			"policy":           policydoc.Declare("Policy document"),
			"policy_id":        arg.String("Unique id of the policy.", arg.ReadOnly),
			"tags":             arg.Tags(),
			"tags_all":         arg.TagsAll(),
		},
		Rules:    plan.Rules{"policy": policydoc.Rule, "path": {Same: plan.SameOrDefault("/")}},
		Local:    []string{delay},
		Identity: []resource.IdentityPart{{Name: "arn", Description: "ARN of the policy."}},
		Tags:     tagger,
		Naming: resource.Naming{
			Key:             func(b block.Block) ledger.Key { return iam.PolicyKey(b.String("name")) },
			GeneratedPrefix: "terraform-",
			Find:            find,
		},
		Recovery: resource.Recovery{
			NotFound:             iam.NotFound,
			Transients:           []retry.Transient{iam.ConcurrentChange, tooManyVersions},
			EventuallyConsistent: true,
		},
		Adjust: document.Adjust,
		Check:  document.Check,

		Create:  create,
		Read:    read,
		Changes: []resource.Change{{Of: []string{"policy"}, Send: putVersion}},
		Delete:  remove,

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("arn"), Hint: plannedARN},
		List:   resource.List{Schema: arg.Fields{"path_prefix": arg.String("Lists only the policies whose path starts with this.")}, Each: list},
	}
}

var tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, values map[string]string) error {
		_, err := conns.IAM(o.Client).TagPolicy(ctx, &api.TagPolicyInput{PolicyArn: new(o.ID()), Tags: iam.ExpandTags(values)})
		return err
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		_, err := conns.IAM(o.Client).UntagPolicy(ctx, &api.UntagPolicyInput{PolicyArn: new(o.ID()), TagKeys: keys})
		return err
	},
}

func create(ctx context.Context, o *resource.Operation) error {
	text, err := document.Document(o)
	if err != nil {
		return err
	}
	out, err := conns.IAM(o.Client).CreatePolicy(ctx, &api.CreatePolicyInput{
		Description: o.Planned.StringPointer("description"), Path: o.Planned.StringPointer("path"),
		PolicyDocument: text, PolicyName: o.Planned.StringPointer("name"), Tags: iam.ExpandTags(o.Tags),
	})
	if err == nil && out.Policy != nil {
		o.Set(block.Block{"id": out.Policy.Arn, "arn": out.Policy.Arn, "name": o.Planned["name"]})
	}
	return err
}

func plannedARN(o *resource.Operation) string {
	return arn.ARN{
		Partition: o.Client.Partition, Service: "iam", AccountID: cmp.Or(o.Client.AccountID, "ACCOUNT"),
		Resource: "policy" + cmp.Or(o.Planned.String("path"), "/") + o.Planned.String("name"),
	}.String()
}

func find(ctx context.Context, o *resource.Operation) error {
	if o.Client.AccountID == "" {
		return errors.New("its ARN cannot be known without the account's id")
	}
	o.Set(block.Block{"id": plannedARN(o)})
	return read(ctx, o)
}

// get returns a policy with the document of its default version.
func get(ctx context.Context, client *conns.Client, id string) (*types.Policy, string, error) {
	out, err := conns.IAM(client).GetPolicy(ctx, &api.GetPolicyInput{PolicyArn: &id})
	if err != nil {
		return nil, "", err
	}
	p := out.Policy
	if p == nil || p.Arn == nil || p.DefaultVersionId == nil {
		return nil, "", retry.ErrIncomplete
	}
	text, err := readVersion(ctx, client, id, p.DefaultVersionId)
	return p, text, err
}

func flatten(p *types.Policy) block.Block {
	return block.Block{
		"id": p.Arn, "arn": p.Arn, "attachment_count": p.AttachmentCount, "description": p.Description,
		"name": p.PolicyName, "path": p.Path, "policy_id": p.PolicyId,
	}
}

func read(ctx context.Context, o *resource.Operation) error {
	p, text, err := get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flatten(p))
	o.SetTags(iam.FlattenTags(p.Tags))
	return document.Set(o, text)
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if parsed, err := arn.Parse(id); err != nil || !strings.HasPrefix(parsed.Resource, "policy/") {
		return nil, errors.New("the id must be the policy's ARN")
	}
	return block.Block{"id": id, "arn": id}, nil
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(marker *string) ([]block.Block, *string, error) {
		out, err := conns.IAM(client).ListPolicies(ctx, &api.ListPoliciesInput{Scope: types.PolicyScopeTypeLocal, PathPrefix: query.StringPointer("path_prefix"), Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.Policies, func(p types.Policy) block.Block { return block.Block{"id": p.Arn, "arn": p.Arn, "name": p.PolicyName} }), out.Marker, nil
	})
}
