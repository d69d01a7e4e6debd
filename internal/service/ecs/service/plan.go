package service

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const capacity = "capacity_provider_strategy"

// Notes that a service keeps in state.
const (
	// noteInherited holds the strategy that AWS filled in when none was configured.
	noteInherited = "inherited_capacity"
	// noteRollout says that the last update's deployment was not seen to finish.
	noteRollout = "unfinished_rollout"
)

func adjust(ctx context.Context, p *resource.Planning) {
	daemon := plan.Is(p.Desired["scheduling_strategy"], "DAEMON")
	p.Keep("desired_count", daemon)
	p.Keep("deployment_maximum_percent", daemon)
	p.Keep("deployment_minimum_healthy_percent", plan.And(daemon, plan.Is[float64](p.Desired["deployment_minimum_healthy_percent"], defaultMinimumPercent)))
	external := usesController(p, "EXTERNAL")
	if p.Creating() {
		p.Keep("launch_type", external) // It belongs to the task sets.
		return
	}
	p.Keep("triggers", plan.Is(p.Desired["force_new_deployment"], false))

	if minimum := "deployment_minimum_healthy_percent"; daemon == plan.Yes && p.Config[minimum] == nil && p.Prior.Int(minimum)%defaultMinimumPercent != 0 {
		p.Warn(minimum, "Minimum healthy percent kept", "Leaving %s out of a daemon keeps the %d that AWS has. Write 0 for AWS's default.", minimum, p.Prior.Int(minimum))
	}
	if controllerOf(p.Prior) == types.DeploymentControllerTypeExternal {
		p.Replace("launch_type", plan.Not(external), "It takes effect, and cannot change, under any controller but EXTERNAL.")
		p.Keep("launch_type", plan.Known(external != plan.No))
		// Replies do not hold it, so an imported service has none.
		p.Keep("task_definition", plan.And(external, plan.Known(p.Prior.String("task_definition") == "")))
	}
	adjustServiceConnect(p)
	if p.Changed(capacity) != plan.No && plan.Empty(p.Desired[capacity]) != plan.No && isInherited(ctx, p) {
		p.Keep(capacity, plan.Empty(p.Desired[capacity]))
	}
	adjustBareFamily(ctx, p)
	adjustNetwork(ctx, p)
}

// adjustNetwork replaces a service that loses its network, which AWS cannot take away. It does so only
// for a new task definition that can do without: otherwise the delete would succeed and the create fail.
func adjustNetwork(ctx context.Context, p *resource.Planning) {
	const network = "network_configuration"
	removed, redefined := plan.And(p.Changed(network), plan.Empty(p.Desired[network])), p.Changed("task_definition")
	if removed == plan.Yes && (redefined != plan.Yes || needsNetwork(ctx, p.Client, p.Desired.String("task_definition"))) {
		return // check refuses it.
	}
	p.Replace(network, plan.And(removed, redefined), "AWS cannot take a network away from a service.")
}

func usesController(p *resource.Planning, controller string) plan.Answer {
	return plan.Inside(p.Desired["deployment_controller"], func(b block.Block) plan.Answer { return plan.Is(b["type"], controller) })
}

// isInherited reports whether the strategy in state is the cluster's, so that configuring none is no change.
func isInherited(ctx context.Context, p *resource.Planning) bool {
	held := describeStrategy(block.Each(p.Prior, capacity, expandCapacityProvider))
	if p.Notes[noteInherited] == held {
		return true
	}
	out, err := p.Client.ECS().DescribeClusters(ctx, &ecs.DescribeClustersInput{Clusters: []string{p.Prior.String("cluster")}}, bestEffort)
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
// Only a plan with no other change looks that up: an apply may register a revision, and must not plan otherwise for it.
func adjustBareFamily(ctx context.Context, p *resource.Planning) {
	const name = "task_definition"
	configured, running := p.Desired.String(name), p.Prior.String(name)
	if !isBareFamily(configured) || family(configured) != family(running) {
		return
	}
	other, sent := p.ChangedBesides(name), p.ChangedBesides(slices.Concat(flags, []string{name, "tags", "tags_all"})...)
	switch {
	case sent == plan.Yes:
		return // Every UpdateService carries the family.
	case p.Changed(name) == plan.No:
	case sent == plan.Maybe, other == plan.Maybe:
		p.Keep(name, plan.Maybe)
	case other == plan.Yes, isNewest(ctx, p.Client, running):
		p.Keep(name, plan.Yes)
	default:
		return
	}
	p.Warn(name, "Task definition has no revision", "A revision of %q that this apply registers is deployed only by the next apply, and none is "+
		"noticed without the permission ecs:DescribeTaskDefinition. Refer to the task definition's arn to deploy each revision at once.", family(configured))
}
