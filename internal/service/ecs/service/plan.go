package service

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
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
	adjustDaemon(p)
	external := usesController(p, "EXTERNAL")
	if p.Creating() {
		p.Notes[noteReplacing] = "true"
		p.KeepUnsupported("launch_type", external, "under the EXTERNAL controller it belongs to each task set")
		return
	}
	p.Keep("desired_count", plan.Null(p.Config["desired_count"])) // An autoscaler may own it.
	p.Keep("triggers", plan.Is(p.Desired["force_new_deployment"], false))
	if controllerOf(p.Prior) == types.DeploymentControllerTypeExternal {
		p.Replace("launch_type", plan.Not(external), "It takes effect, and cannot change, under any controller but EXTERNAL.")
		p.Keep("launch_type", plan.Known(external != plan.No))
	}
	if strings.Count(p.Prior.String("id"), "/") == 1 {
		p.KeepTags("AWS cannot tag a service that has a short ARN, with no cluster in it, so this change to its tags is left out. " +
			"Migrate the service to a long ARN as the ECS developer guide describes, or replace it with -replace.")
	}
	adjustServiceConnect(ctx, p)
	if p.Changed(capacity) != plan.No && plan.Empty(p.Desired[capacity]) != plan.No && isInherited(ctx, p) {
		p.Keep(capacity, plan.Empty(p.Desired[capacity]))
	}
	keepWhatTheControllerOwns(p)
	adjustBareFamily(ctx, p)
	adjustNetwork(ctx, p)
}

// adjustDaemon leaves out the counts that a daemon does not have, and says so where one was written.
func adjustDaemon(p *resource.Planning) {
	const minimum = "deployment_minimum_healthy_percent"
	daemon := plan.Is(p.Desired["scheduling_strategy"], "DAEMON")
	p.Keep("desired_count", daemon)
	p.Keep("deployment_maximum_percent", daemon)
	p.Keep(minimum, plan.And(daemon, plan.Is[float64](p.Desired[minimum], defaultMinimumPercent)))
	if daemon != plan.Yes {
		return
	}
	switch held := p.Prior.Int(minimum); {
	case held == defaultMinimumPercent:
	case p.Config.Int(minimum) == defaultMinimumPercent:
		p.Warn(minimum, "Minimum healthy percent not sent", "A daemon at 100 percent could never deploy, so %s is not sent and AWS keeps %d. Write a number below 100.", minimum, held)
	case p.Config[minimum] == nil && held != 0:
		p.Warn(minimum, "Minimum healthy percent kept", "Leaving %s out of a daemon keeps the %d that AWS has. Write 0 for AWS's default.", minimum, held)
	}
	if p.Creating() && p.Config.Int("desired_count") > 0 {
		p.Warn("desired_count", "Desired count not sent", "A daemon runs one task on each instance, so desired_count has no effect. Remove it.")
	}
}

const latestPlatform = "LATEST"

// keepWhatTheControllerOwns leaves out of the plan what UpdateService refuses under CodeDeploy or an external
// controller, so that the rest can be sent. It warns and does not fail, because an error would block -replace too.
func keepWhatTheControllerOwns(p *resource.Planning) {
	owned := plan.Or(usesController(p, "CODE_DEPLOY"), usesController(p, "EXTERNAL"))
	// AWS reports the platform's number and the family's revision, so these spellings ask for no change.
	p.Keep("platform_version", plan.And(owned, plan.Is(p.Desired["platform_version"], latestPlatform)))
	p.Keep("task_definition", plan.And(owned, plan.Known(namesRunningFamily(p))))
	for _, name := range []string{"load_balancer", "network_configuration", "platform_version", "task_definition"} {
		if plan.And(owned, p.Changed(name)) == plan.Yes {
			p.Warn(name, "Change not sent", "Under the %s deployment controller AWS does not let a service's %s be updated, so this change is left out. "+
				"Deploy it through CodeDeploy or a task set, add it to ignore_changes, or replace the service with -replace.", controllerOf(p.Desired), name)
		}
		p.Keep(name, owned)
	}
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
	held := describeStrategy(block.Each(p.Prior, capacity, ecs.ExpandCapacityProvider))
	if p.Notes[noteInherited] == held {
		return true
	}
	out, err := conns.ECS(p.Client).DescribeClusters(retry.Optional(ctx), &api.DescribeClustersInput{Clusters: []string{p.Prior.String("cluster")}})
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

// namesRunningFamily reports whether the configuration has, without a revision, the family that runs.
func namesRunningFamily(p *resource.Planning) bool {
	configured := p.Desired.String("task_definition")
	return isBareFamily(configured) && ecs.Family(configured) == ecs.Family(p.Prior.String("task_definition"))
}

// adjustBareFamily makes a bare family no change while its newest revision runs and this run registers none.
// Beside any other change the family is sent, as by hashicorp/aws: a look-up could answer otherwise at apply.
func adjustBareFamily(ctx context.Context, p *resource.Planning) {
	const name = "task_definition"
	running := p.Prior.String(name)
	if !namesRunningFamily(p) || p.Changed(name) == plan.No || p.Client.Ledger.Facts(ecs.FamilyKey(running).In(p.Client.Region)).CreatePlanned {
		return
	}
	switch p.ChangedBesides(name) {
	case plan.Maybe:
		p.Keep(name, plan.Maybe)
	case plan.No:
		p.Keep(name, plan.Known(ecs.IsNewest(ctx, p.Client, running))) // In doubt the family is sent, as by hashicorp/aws.
	}
}
