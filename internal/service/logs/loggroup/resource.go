// Package loggroup holds aws_cloudwatch_log_group and its data source.
package loggroup

import (
	"context"
	"fmt"
	"regexp"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/logs"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const (
	longestName = 512
	retention   = "retention_in_days"
	protection  = "deletion_protection_enabled"
)

// Resource returns aws_cloudwatch_log_group.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "log group",
		Description: "A CloudWatch Logs log group.",
		Schema: arg.Fields{
			"id":              arg.ID("Name of the log group."),
			"arn":             arg.String("ARN of the log group, without the final `:*`.", arg.ReadOnly),
			"name":            arg.String("Name of the log group. If omitted, one is generated.", arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"), nameOfAtMost(longestName)),
			"name_prefix":     arg.String("Start of a generated name.", arg.Computed, arg.ForceNew, arg.Excludes("name"), nameOfAtMost(longestName-names.SuffixLength)),
			"log_group_class": arg.String("Class of the log group. AWS's default is `STANDARD`.", arg.Computed, arg.OneOf(types.LogGroupClass("").Values()...), arg.ForceNew),
			"kms_key_id":      arg.String("ARN of the KMS key that encrypts new events."),
			retention: arg.Int("Days for which events are kept, or 0 for ever. It has no effect in the class `DELIVERY`.", arg.Default(0),
				arg.IntOneOf(0, 1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653)),
			protection:     arg.Bool("Whether AWS refuses to delete the log group. If omitted, the setting does not change.", arg.Computed),
			"skip_destroy": arg.Bool("Whether a destroy leaves the log group in AWS.", arg.Default(false)),
			"region":       arg.Region(),
			"tags":         arg.Tags(),
			"tags_all":     arg.TagsAll(),
		},
		Local:         []string{"skip_destroy"},
		Identity:      []resource.IdentityPart{{Name: "name", Description: "Name of the log group."}, resource.Account, resource.Region},
		Tags:          &resource.Tagger{Add: addTags, Remove: removeTags},
		TagPolicyType: "logs:log-group",
		Naming: resource.Naming{
			Key:             func(b block.Block) ledger.Key { return logs.GroupKey(b.String("name")) },
			GeneratedPrefix: "terraform-",
			Find:            resource.FindByName,
		},
		Recovery: resource.Recovery{
			NotFound: []string{"ResourceNotFoundException"},
			Transients: []retry.Transient{
				retry.OnMessage(retry.PropagationWindow, "OperationAbortedException", "try again"),
				// A policy that is scoped by tags takes a while to see those of a new log group.
				retry.OnMessage(retry.PropagationWindow, "AccessDeniedException", "no identity-based policy allows the logs:PutRetentionPolicy action"),
			},
		},
		Adjust: func(_ context.Context, p *resource.Planning) {
			class := p.Desired["log_group_class"]
			if p.Creating() {
				class = p.Config["log_group_class"] // One that is left out is unknown, and will be STANDARD.
			}
			p.KeepUnsupported(retention, plan.Is(class, string(types.LogGroupClassDelivery)), "AWS fixes it for the class DELIVERY")
		},

		Create:      create,
		AfterCreate: []resource.Change{{Of: []string{retention}, Send: setRetention}},
		Read:        read,
		Changes: []resource.Change{
			{Of: []string{retention}, Send: setRetention},
			{Of: []string{protection}, Send: setProtection},
			{Of: []string{"kms_key_id"}, Send: setKey},
		},
		Delete: remove,

		Import: resource.Import{ParseID: resource.ParseName, ID: resource.Attribute("name")},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

var nameCharacters = regexp.MustCompile(`^[\w./#-]+$`)

func nameOfAtMost(length int) arg.Option {
	return arg.MatchesUpTo(length, fmt.Sprintf("at most %d letters, digits and characters of _-/.#", length), nameCharacters)
}

func hasFixedRetention(b block.Block) bool {
	return b.String("log_group_class") == string(types.LogGroupClassDelivery)
}

func create(ctx context.Context, o *resource.Operation) error {
	in := &api.CreateLogGroupInput{
		LogGroupName: o.Planned.StringPointer("name"), LogGroupClass: types.LogGroupClass(o.Planned.String("log_group_class")),
		KmsKeyId: o.Planned.StringPointer("kms_key_id"),
	}
	if len(o.Tags) > 0 {
		in.Tags = o.Tags
	}
	if o.Planned.Bool(protection) {
		in.DeletionProtectionEnabled = new(true)
	}
	_, err := conns.Logs(o.Client).CreateLogGroup(ctx, in)
	if err == nil {
		o.Set(block.Block{"id": in.LogGroupName, "name": in.LogGroupName})
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	group, err := groups.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	if policy := aws.ToString(group.RetentionPolicyName); policy != "" {
		// AWS reports the days of the account's policy, and hides the group's own.
		if o.Planned != nil && o.Changed(retention) && o.Planned.Int(retention) != aws.ToInt32(group.RetentionInDays) && o.Planned.Int(retention) != 0 {
			o.Warn(retention, "The account's retention policy applies", "%s is stored, but the account's policy %q decides how long this group's events are kept.", retention, policy)
		}
		group.RetentionInDays = o.Written().Positive(retention)
	}
	o.Set(flatten(group))
	if hasFixedRetention(o.State) {
		o.ExpectDifference(retention)
	}
	return o.SetListedTags(listTags(ctx, o.Client, arnOf(group)))
}

func flatten(group types.LogGroup) block.Block {
	return block.Block{
		"arn": arnOf(group), "name": group.LogGroupName, "log_group_class": group.LogGroupClass, "kms_key_id": group.KmsKeyId,
		retention: group.RetentionInDays, protection: group.DeletionProtectionEnabled,
	}
}

func setRetention(ctx context.Context, o *resource.Operation) (err error) {
	switch days := o.Planned.Positive(retention); {
	case hasFixedRetention(o.Planned):
	case days == nil:
		_, err = conns.Logs(o.Client).DeleteRetentionPolicy(ctx, &api.DeleteRetentionPolicyInput{LogGroupName: new(o.ID())})
	default:
		_, err = conns.Logs(o.Client).PutRetentionPolicy(ctx, &api.PutRetentionPolicyInput{LogGroupName: new(o.ID()), RetentionInDays: days})
	}
	return err
}

func setProtection(ctx context.Context, o *resource.Operation) error {
	_, err := conns.Logs(o.Client).PutLogGroupDeletionProtection(ctx, &api.PutLogGroupDeletionProtectionInput{
		LogGroupIdentifier: o.State.StringPointer("arn"), DeletionProtectionEnabled: new(o.Planned.Bool(protection)),
	})
	return err
}

func setKey(ctx context.Context, o *resource.Operation) (err error) {
	if key := o.Planned.StringPointer("kms_key_id"); key != nil {
		_, err = conns.Logs(o.Client).AssociateKmsKey(ctx, &api.AssociateKmsKeyInput{LogGroupName: new(o.ID()), KmsKeyId: key})
	} else {
		_, err = conns.Logs(o.Client).DisassociateKmsKey(ctx, &api.DisassociateKmsKeyInput{LogGroupName: new(o.ID())})
	}
	return err
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.Logs(o.Client).DeleteLogGroup(ctx, &api.DeleteLogGroupInput{LogGroupName: new(o.ID())})
	return err
}
