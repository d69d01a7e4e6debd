// Package listenerrule holds aws_lb_listener_rule, which is also served as aws_alb_listener_rule.
package listenerrule

import (
	"context"
	"fmt"
	"iter"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

// Resource returns aws_lb_listener_rule.
func Resource() *resource.Type {
	const noun = "listener rule"
	return &resource.Type{
		Noun:          noun,
		Description:   "A rule that routes some of a listener's requests. `aws_lb_listener_rule` and `aws_alb_listener_rule` are the same.",
		Schema:        ruleSchema(),
		Rules:         ruleRules(),
		Identity:      elbv2.Identity(noun),
		Tags:          elbv2.Tagger,
		TagPolicyType: "elasticloadbalancing:listener-rule",
		Naming: resource.Naming{
			Find:     findPlanned,
			IfExists: resource.Duplicate, // Sent again, a rule without a priority would take the next one.
		},
		Recovery: resource.Recovery{
			NotFound:   []string{"RuleNotFound"},
			Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, "ListenerNotFound", "TargetGroupNotFound")},
		},
		Adjust: adjust,
		Check:  check,

		Create:      create,
		AfterCreate: []resource.Change{{Send: noteUnnumbered}},
		Read:        read,
		Changes: []resource.Change{
			{Of: []string{"priority"}, Send: move, BeforeTags: true},
			{Of: []string{actions, "condition", "transform"}, Send: modify},
		},
		Delete: remove,
		Exists: exists,

		Import: resource.Import{
			ParseID:    elbv2.ParseARN("listener-rule", noun),
			ID:         resource.Attribute("arn"),
			Hint:       importHint,
			TrimConfig: func(rule block.Block) { action.Trim(rule.Blocks(actions)) },
		},
		List: resource.List{Schema: arg.Fields{"listener_arn": arg.String("ARN of the listener.", arg.Required, arg.ARN), "region": arg.ListRegion()}, Each: list},
	}
}

var rulesByARN = elbv2.NewFinder(func(ctx context.Context, client *conns.Client, ids []string) ([]types.Rule, error) {
	out, err := conns.ELBv2(client).DescribeRules(ctx, &api.DescribeRulesInput{RuleArns: ids})
	if err != nil {
		return nil, err
	}
	return out.Rules, nil
}, wholeARN)

func wholeARN(rule types.Rule) *string {
	if rule.Priority == nil || len(rule.Actions) == 0 {
		return nil
	}
	return rule.RuleArn
}

func read(ctx context.Context, o *resource.Operation) error {
	rule, err := rulesByARN.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flattenRule(rule, o.Written()))
	return elbv2.ReadTags(ctx, o)
}

// modify sends only the lists that change, because AWS may hold newer actions: ECS shifts their weights.
func modify(ctx context.Context, o *resource.Operation) error {
	in := &api.ModifyRuleInput{RuleArn: new(o.ID())}
	if o.Changed(actions) {
		in.Actions = action.Expand(o.Planned.Blocks(actions))
	}
	if o.Changed("condition") {
		in.Conditions = block.Each(o.Planned, "condition", expandCondition)
	}
	if o.Changed("transform") {
		if in.Transforms = expandTransforms(o.Planned); in.Transforms == nil {
			in.ResetTransforms = new(true)
		}
	}
	_, err := conns.ELBv2(o.Client).ModifyRule(ctx, in)
	return err
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ELBv2(o.Client).DeleteRule(ctx, &api.DeleteRuleInput{RuleArn: new(o.ID())})
	return err
}

func exists(ctx context.Context, o *resource.Operation) error {
	_, err := rulesByARN.One(ctx, o.Client, o.ID())
	return err
}

func importHint(o *resource.Operation) string {
	return fmt.Sprintf(`"$(aws elbv2 describe-rules --region %s --listener-arn %s --query "Rules[?Priority=='%d'].RuleArn" --output text)"`,
		o.Client.Region, o.Planned.String("listener_arn"), o.State.Int("priority"))
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	all, err := elbv2.Rules(ctx, client, query.String("listener_arn"))
	return resource.Seeds(resource.Fetched(all, err), func(rule types.Rule) block.Block { return elbv2.Seed(rule.RuleArn) })
}
