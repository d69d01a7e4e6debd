package ecs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/intercept"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/plan"
)

const capacity = "capacity_provider_strategy"

// Notes that a service keeps in state.
const (
	// noteInherited holds the strategy that AWS filled in when none was configured.
	noteInherited = "inherited_capacity"
	// noteRollout says that the last update's deployment was not seen to finish.
	noteRollout = "unfinished_rollout"
)

func adjust(ctx context.Context, p *intercept.Planning) {
	daemon := plan.Is(p.Desired["scheduling_strategy"], "DAEMON")
	p.Keep("desired_count", daemon)
	p.Keep("deployment_maximum_percent", daemon)
	p.Keep("deployment_minimum_healthy_percent", min(daemon, plan.Is[float64](p.Desired["deployment_minimum_healthy_percent"], defaultMinimumPercent)))
	if p.Creating() {
		return
	}
	p.Keep("triggers", plan.Is(p.Desired["force_new_deployment"], false))

	if controllerOf(p.Prior) == types.DeploymentControllerTypeExternal {
		// These belong to the task sets, so an imported service has neither.
		external := usesController(p, "EXTERNAL")
		p.Keep("launch_type", plan.Known(external != plan.No))
		p.Keep("task_definition", min(external, plan.Known(p.Prior.Text("task_definition") == "")))
	}
	adjustServiceConnect(p)
	if p.Changed(capacity) != plan.No && plan.Empty(p.Desired[capacity]) != plan.No && isInherited(ctx, p) {
		p.Keep(capacity, plan.Empty(p.Desired[capacity]))
	}
	adjustBareFamily(ctx, p)

	if p.Changed("task_definition") != plan.No {
		p.Replace("network_configuration", plan.Empty(p.Desired["network_configuration"]), "AWS cannot take a network away from a service.")
	}
}

func usesController(p *intercept.Planning, controller string) plan.Answer {
	return plan.Inside(p.Desired["deployment_controller"], func(b block.Block) plan.Answer { return plan.Is(b["type"], controller) })
}

// isInherited reports whether the strategy in state is the cluster's, so that configuring none is no change.
func isInherited(ctx context.Context, p *intercept.Planning) bool {
	held := describeStrategy(block.Each(p.Prior, capacity, expandCapacityProvider))
	if p.Notes[noteInherited] == held {
		return true
	}
	out, err := p.Client.ECS().DescribeClusters(ctx, &ecs.DescribeClustersInput{Clusters: []string{p.Prior.Text("cluster")}}, bestEffort)
	if err != nil || len(out.Clusters) == 0 {
		tflog.Warn(ctx, "Cannot read the cluster's default capacity strategy", map[string]any{"error": err})
		return false
	}
	return describeStrategy(out.Clusters[0].DefaultCapacityProviderStrategy) == held
}

func describeStrategy(strategy []types.CapacityProviderStrategyItem) string {
	items := block.Convert(strategy, func(p types.CapacityProviderStrategyItem) string {
		return fmt.Sprintf("%s:%d:%d", aws.ToString(p.CapacityProvider), p.Base, p.Weight)
	})
	slices.Sort(items)
	return strings.Join(items, ",")
}

// adjustBareFamily keeps a revision in state, as an import leaves it, that is the newest of the configured family.
// With other changes the family is sent again: the apply may register a revision, and its plan must not differ from this one.
func adjustBareFamily(ctx context.Context, p *intercept.Planning) {
	configured, running := p.Desired.Text("task_definition"), p.Prior.Text("task_definition")
	if p.Changed("task_definition") != plan.Yes || !isBareFamily(configured) || family(configured) != family(running) {
		return
	}
	if alone := plan.Not(p.ChangedBesides("task_definition")); alone == plan.Maybe || alone == plan.Yes && isNewest(ctx, p.Client, running) {
		p.Keep("task_definition", alone)
	}
}

func check(p *intercept.Planning) error {
	problems := []error{checkServiceConnect(p), checkStrategySettings(p), checkPlacement(p)}
	refuse := func(name string, when plan.Answer, summary, detail string) {
		if min(when, p.Changed(name)) == plan.Yes {
			problems = append(problems, block.Path{name}.Problem(summary, "%s", detail))
		}
	}

	refuse("task_definition", min(plan.Is(p.Desired["task_definition"], ""), plan.Not(usesController(p, "EXTERNAL"))), "Missing task_definition",
		"task_definition is blank or left out, which only the EXTERNAL deployment controller allows. Set it to family:revision or an ARN.")
	if !p.Creating() {
		refuse("task_definition", min(plan.Is(p.Desired["task_definition"], ""), usesController(p, "EXTERNAL")), "Cannot remove task_definition",
			"AWS cannot take a task definition away from a service. Put it back, or mark the service for replacement with terraform taint.")
		refuse("network_configuration", plan.Empty(p.Desired["network_configuration"]), "Cannot remove network_configuration",
			"AWS cannot take a network away from a service, and an awsvpc task definition needs one. Put the block back, "+
				"or change task_definition in the same plan to one with another network mode, which replaces the service.")
		refuse(capacity, plan.Is(p.Desired["force_new_deployment"], false), "force_new_deployment should be true",
			"AWS changes capacity_provider_strategy only in a new deployment. Set force_new_deployment = true.")
	}
	return errors.Join(problems...)
}

// checkStrategySettings refuses a block that would never reach AWS, and so never settle.
func checkStrategySettings(p *intercept.Planning) error {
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

func checkPlacement(p *intercept.Planning) error {
	const name = "ordered_placement_strategy"
	if p.Changed(name) != plan.Yes {
		return nil
	}
	var problems []error
	for i, b := range p.Desired.Blocks(name) {
		path, field := block.Path{name, i, "field"}, placementField(b.Text("field"))
		switch {
		case block.IsUnknown(b["field"]):
		case b.Text("type") == "random" && field != "":
			problems = append(problems, path.Problem("Invalid placement field", "%s must be left out for the type random.", path))
		case b.Text("type") == "binpack" && field != "cpu" && field != "memory":
			problems = append(problems, path.Problem("Invalid placement field", `%s must be "cpu" or "memory" for the type binpack.`, path))
		}
	}
	return errors.Join(problems...)
}
