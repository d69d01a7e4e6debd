// Package listenerrule holds aws_lb_listener_rule, which is also served as aws_alb_listener_rule.
package listenerrule

import (
	"context"
	"fmt"
	"iter"
	"slices"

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
		Noun:        noun,
		Description: "A rule that routes some of a listener's requests. `aws_lb_listener_rule` and `aws_alb_listener_rule` are the same.",
		Schema:      ruleSchema(),
		Rules:       ruleRules(),
		Identity:    elbv2.Identity(noun),
		Tags:        elbv2.Tagger,
		NotFound:    []string{"RuleNotFound"},
		Transients:  []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, "ListenerNotFound", "TargetGroupNotFound")},
		Adjust:      adjust,
		Check:       check,

		Create:     create,
		Find:       findPlanned,
		OnNamesake: resource.Duplicates, // Sent again, a rule without a priority would take the next one.
		Read:       read,
		Changes: []resource.Change{
			{Of: []string{"priority"}, Send: move},
			{Of: []string{actions, "condition", "transform"}, Send: modify},
		},
		Delete: remove,
		Exists: exists,

		ParseID:    elbv2.ParseARN("listener-rule", noun),
		ImportID:   resource.Attribute("arn"),
		ImportHint: importHint,
		TrimConfig: func(rule block.Block) { action.Trim(rule.Blocks(actions)) },
		ListSchema: arg.Fields{"listener_arn": arg.String("ARN of the listener.", arg.Required, arg.ARN), "region": arg.ListRegion()},
		List:       list,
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

func create(ctx context.Context, o *resource.Operation) error {
	listener, priority := o.Planned.String("listener_arn"), o.Planned.Int("priority")
	reads, _ := retry.TrackWrites(ctx)             // They must not count as a create that may have taken effect.
	neverAgain := retry.On(retry.ErrIncomplete, 0) // The engine looks for the rule instead.
	if priority != 0 {
		send := func() error { return createAt(ctx, o, priority) }
		err := retry.Call(ctx, send, priorityInUse, neverAgain)
		if priorityInUse.Is(err) && isLeaving(findHolder(reads, o, priority)) {
			err = retry.Call(ctx, send, retry.OnCode(retry.LeavingRuleWindow, "PriorityInUse"), neverAgain)
		}
		if priorityInUse.Is(err) {
			return conflict(err, findHolder(reads, o, priority))
		}
		return err
	}
	// The rules of this run take turns. Another run may still take the priority first.
	return retry.Call(ctx, func() error {
		return holding(ctx, o, listener, func() error {
			var rules []types.Rule
			if err := retry.Call(ctx, func() (err error) { rules, err = elbv2.Rules(reads, o.Client, listener); return err }); err != nil {
				return fmt.Errorf("looking for a free priority: %w", err)
			}
			picked := o.State.Int("priority") // An earlier try may have picked one.
			if picked == 0 || holderOf(picked, rules) != "" {
				picked = prioritiesOf(o.Client, listener).pick(rules)
			}
			return createAt(ctx, o, picked)
		})
	}, retry.OnCode(retry.FreePriorityWindow, "PriorityInUse"), neverAgain)
}

func createAt(ctx context.Context, o *resource.Operation, priority int32) error {
	o.Set(block.Block{"priority": priority}) // A create whose reply is lost is found by it.
	out, err := conns.ELBv2(o.Client).CreateRule(ctx, &api.CreateRuleInput{
		Actions:     action.Expand(o.Planned.Blocks(actions)),
		Conditions:  block.Each(o.Planned, "condition", expandCondition),
		ListenerArn: o.Planned.StringPointer("listener_arn"),
		Priority:    &priority,
		Tags:        elbv2.ExpandTags(o.Tags),
		Transforms:  expandTransforms(o.Planned),
	})
	if err != nil {
		return err
	}
	rule, err := elbv2.FirstWhole(out.Rules, wholeARN)
	if err == nil {
		o.Set(flattenRule(rule, o.Planned))
	}
	return err
}

func findPlanned(ctx context.Context, o *resource.Operation) error {
	priority := o.State.Int("priority")
	if priority == 0 {
		return retry.ErrNotFound
	}
	rules, err := elbv2.Rules(ctx, o.Client, o.Planned.String("listener_arn"))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(rules, func(rule types.Rule) bool { return priorityOf(rule) == priority })
	if i < 0 {
		return retry.ErrNotFound
	}
	o.Set(flattenRule(rules[i], o.Planned))
	return nil
}

func read(ctx context.Context, o *resource.Operation) error {
	rule, err := rulesByARN.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	flat := flattenRule(rule, o.Written())
	if o.Reply == (moveIsWaiting{}) {
		delete(flat, "priority")
	}
	o.Set(flat)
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
	if _, err := conns.ELBv2(o.Client).DeleteRule(ctx, &api.DeleteRuleInput{RuleArn: new(o.ID())}); err != nil {
		return err
	}
	markLeaving(o.ID(), false)
	listener := o.Prior.String("listener_arn")
	return holding(ctx, o, listener, func() error { return moveWaiting(ctx, o.Client, listener) })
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
	return elbv2.Seeds(all, err, func(rule types.Rule) block.Block { return elbv2.Seed(rule.RuleArn) })
}
