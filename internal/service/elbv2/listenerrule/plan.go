package listenerrule

import (
	"context"
	"errors"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

func ruleRules() plan.Rules {
	rules := action.Rules(actions)
	rules["transform.host_header_rewrite_config.rewrite.replace"] = plan.Rule{MayBeBlank: true}
	rules["transform.url_rewrite_config.rewrite.replace"] = plan.Rule{MayBeBlank: true}
	return rules
}

func adjust(_ context.Context, p *resource.Planning) { action.Adjust(p, actions) }

func check(p *resource.Planning) error {
	problems := []error{action.Check(p, actions), checkPriority(p)}
	if p.Changed("condition") == plan.Yes {
		problems = append(problems, block.Each(p.Desired, "condition", checkCondition)...)
	}
	return errors.Join(problems...)
}

func checkPriority(p *resource.Planning) error {
	listener, priority, path := p.Desired.String("listener_arn"), p.Desired.Int("priority"), block.Path{"priority"}
	moves := p.Changed("priority") == plan.Yes
	switch {
	case moves && priority > lastPriority:
		return path.Problem("Invalid priority", "priority must be from 1 to %d.", lastPriority)
	case listener == "" || priority == 0:
		return nil
	}
	// A new rule is only noted: with -replace, it may be the very rule that has the priority now.
	if rival := prioritiesOf(p.Client, listener).claim(p.Prior.String("id"), priority, moves); rival != "" {
		return path.Problem("Two rules have one priority",
			"This configuration gives the same priority to two rules of one listener:\n  %s\n  %s\nGive one of them another.", p.Prior.String("id"), rival)
	}
	return nil
}

func checkCondition(condition block.Block) error {
	path := block.Path{"condition", block.InSet}
	if block.HasUnknown(condition) || condition == nil {
		return nil
	}
	kinds := kindsIn(condition)
	if len(kinds) != 1 {
		return path.Problem("Invalid condition", "A condition block must hold exactly one kind of test, and this one holds %q. Write one condition block for each.", kinds)
	}
	test := condition.Child(kinds[0])
	_, takesValues := test["values"]
	if takesValues && plan.And(plan.Empty(test["values"]), plan.Empty(test["regex_values"]), plan.Is(test["ip_address_type"], "")) == plan.Yes {
		return path.To(kinds[0]).Problem("Empty condition", "%s has nothing to match. Give it values.", path.To(kinds[0]))
	}
	return nil
}
