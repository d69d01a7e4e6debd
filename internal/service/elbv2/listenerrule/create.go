package listenerrule

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

// rulesBefore are a listener's rules before the first request, or why they could not be read. None of them is the new one.
type rulesBefore struct {
	rules []types.Rule
	err   error
}

func listRules(ctx context.Context, o *resource.Operation) (rules []types.Rule, err error) {
	ctx = retry.Untracked(ctx)
	err = retry.Call(ctx, func() (err error) {
		rules, err = elbv2.Rules(ctx, o.Client, o.Planned.String("listener_arn"))
		return err
	})
	return rules, err
}

func create(ctx context.Context, o *resource.Operation) error {
	priority := o.Planned.Int("priority")
	if priority == 0 {
		return createLast(ctx, o)
	}
	if o.Memo == nil {
		rules, err := listRules(retry.Optional(ctx), o)
		o.Memo = rulesBefore{rules, err}
	}
	return takePriority(ctx, o, priority, func() error { return createAt(ctx, o, priority) })
}

// createLast is for a rule without a priority. The rules of this run take turns, and another run may still take the priority first.
func createLast(ctx context.Context, o *resource.Operation) error {
	if err := retry.Sleep(ctx, retry.NumberedRulesWindow); err != nil {
		return err
	}
	run := prioritiesOf(o.Client, o.Planned.String("listener_arn"))
	return retry.Call(ctx, func() error {
		return withListenerLocked(ctx, o, func() error {
			rules, err := listRules(ctx, o)
			if err != nil {
				return fmt.Errorf("looking for a free priority: %w", err)
			}
			if o.Memo == nil {
				o.Memo = rulesBefore{rules: rules}
			}
			picked := o.State.Int("priority") // An earlier try may have picked one.
			if picked == 0 || holderOf(picked, rules) != "" {
				picked = run.pick(rules)
			}
			return createAt(ctx, o, picked)
		})
	}, retry.OnCode(retry.FreePriorityWindow, "PriorityInUse"), retry.On(retry.ErrIncomplete, 0)) // The engine looks for the rule after the latter.
}

func noteUnnumbered(_ context.Context, o *resource.Operation) error {
	if o.Planned.Int("priority") == 0 {
		prioritiesOf(o.Client, o.Planned.String("listener_arn")).unnumbered.Store(o.State.Int("priority"), o.ID())
	}
	return nil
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
	before := block.As[rulesBefore](o.Memo)
	if before.err != nil {
		return fmt.Errorf("%w, as the rules could not be read before: %s", retry.ErrUnverifiable, before.err.Error())
	}
	rules, err := listRules(ctx, o)
	for _, rule := range rules {
		isOld := slices.ContainsFunc(before.rules, func(old types.Rule) bool { return *old.RuleArn == *rule.RuleArn })
		if priorityOf(rule) == o.State.Int("priority") && !isOld {
			o.Set(flattenRule(rule, o.Planned))
			return nil
		}
	}
	return cmp.Or(err, retry.ErrNotFound)
}
