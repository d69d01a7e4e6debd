package service

import (
	"errors"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func check(p *resource.Planning) error {
	problems := []error{checkServiceConnect(p), checkStrategySettings(p), checkPlacement(p), checkHooks(p)}
	refuse := func(name string, when plan.Answer, summary, detail string) {
		if plan.And(when, p.Changed(name)) == plan.Yes {
			problems = append(problems, block.Path{name}.Problem(summary, "%s", detail))
		}
	}

	refuse("task_definition", plan.And(plan.Is(p.Desired["task_definition"], ""), plan.Not(usesController(p, "EXTERNAL"))), "Missing task_definition",
		"task_definition is blank or left out, which only the EXTERNAL deployment controller allows. Set it to family:revision or an ARN.")
	if !p.Creating() {
		refuse("task_definition", plan.And(plan.Is(p.Desired["task_definition"], ""), usesController(p, "EXTERNAL")), "Cannot remove task_definition",
			"AWS cannot take a task definition away from a service. Put it back, or mark the service for replacement with terraform taint.")
		refuse("network_configuration", plan.Empty(p.Desired["network_configuration"]), "Cannot remove network_configuration",
			"AWS cannot take a network away from a service, and an awsvpc task definition needs one. Put the block back, "+
				"or change task_definition in the same plan to an existing one with another network mode, which replaces the service.")
		refuse(capacity, plan.Is(p.Desired["force_new_deployment"], false), "force_new_deployment should be true",
			"AWS changes capacity_provider_strategy only in a new deployment. Set force_new_deployment = true.")
	}
	return errors.Join(problems...)
}

// checkStrategySettings refuses a block that would never reach AWS, and so never settle.
func checkStrategySettings(p *resource.Planning) error {
	if p.Changed(deployment) != plan.Yes {
		return nil
	}
	written, strategy := p.Config.Child(deployment), p.Desired.Child(deployment).Get("strategy")
	if block.IsUnknown(strategy) && !block.IsUnknown(written["strategy"]) {
		strategy = "ROLLING" // What AWS is about to fill in.
	}
	var problems []error
	for name, needed := range map[string]string{"canary_configuration": "CANARY", "linear_configuration": "LINEAR"} {
		if written.Child(name) != nil && plan.Is(strategy, needed) == plan.No {
			path := block.Path{deployment, 0, name}
			problems = append(problems, path.Problem("Settings of another strategy", "%s needs strategy = %q. Set that, or remove the block.", path, needed))
		}
	}
	return errors.Join(problems...)
}

func checkPlacement(p *resource.Planning) error {
	const name = "ordered_placement_strategy"
	if p.Changed(name) != plan.Yes {
		return nil
	}
	var problems []error
	for i, b := range p.Desired.Blocks(name) {
		path, field := block.Path{name, i, "field"}, placementField(b.String("field"))
		switch {
		case block.IsUnknown(b["field"]):
		case b.String("type") == "random" && field != "":
			problems = append(problems, path.Problem("Invalid placement field", "%s must be left out for the type random.", path))
		case b.String("type") == "binpack" && field != "cpu" && field != "memory":
			problems = append(problems, path.Problem("Invalid placement field", `%s must be "cpu" or "memory" for the type binpack.`, path))
		}
	}
	return errors.Join(problems...)
}

func checkServiceConnect(p *resource.Planning) error {
	if p.Changed(connect) != plan.Yes || plan.Is(p.Desired.Child(connect).Get("enabled"), true) != plan.Yes {
		return nil
	}
	var problems []error
	for i, service := range p.Desired.Child(connect).Blocks("service") {
		path := block.Path{connect, 0, "service", i, "client_alias", 0, "test_traffic_rules"}
		switch rules := service.Child("client_alias").Blocks("test_traffic_rules"); {
		case len(rules) > 1:
			problems = append(problems, path.Problem("Too many test_traffic_rules blocks", "AWS takes one block in %s. Remove the others.", path))
		case len(rules) == 1 && rules[0] != nil && plan.Empty(rules[0]["header"]) == plan.Yes:
			problems = append(problems, path.To(0).Problem("Empty test_traffic_rules block", "%s has no header block. Add one, or leave the block out.", path.To(0)))
		}
	}
	return errors.Join(problems...)
}
