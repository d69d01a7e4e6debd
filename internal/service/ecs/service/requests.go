package service

import (
	"cmp"
	"reflect"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func isDaemon(service block.Block) bool {
	return service.String("scheduling_strategy") == string(types.SchedulingStrategyDaemon)
}

func controllerOf(service block.Block) types.DeploymentControllerType {
	return expandController(service.Child("deployment_controller")).Type
}

func createInput(b block.Block) *api.CreateServiceInput {
	deployment := expandDeployment(b.Child("deployment_configuration"))
	deployment.Alarms = block.One(b, "alarms", expandAlarms)
	deployment.DeploymentCircuitBreaker = block.One(b, "deployment_circuit_breaker", expandCircuitBreaker)
	setPercentages(&deployment, b)

	in := &api.CreateServiceInput{
		AvailabilityZoneRebalancing:   types.AvailabilityZoneRebalancing(b.String("availability_zone_rebalancing")),
		CapacityProviderStrategy:      block.NilIfEmpty(block.Each(b, "capacity_provider_strategy", ecs.ExpandCapacityProvider)),
		Cluster:                       b.StringPointer("cluster"),
		DeploymentConfiguration:       omitZero(deployment),
		DeploymentController:          block.One(b, "deployment_controller", expandController),
		EnableECSManagedTags:          b.Bool("enable_ecs_managed_tags"),
		EnableExecuteCommand:          b.Bool("enable_execute_command"),
		HealthCheckGracePeriodSeconds: b.Int32("health_check_grace_period_seconds"),
		LaunchType:                    types.LaunchType(b.String("launch_type")),
		LoadBalancers:                 block.NilIfEmpty(block.Each(b, "load_balancer", expandLoadBalancer)),
		NetworkConfiguration:          block.One(b, "network_configuration", ecs.ExpandNetwork),
		PlacementConstraints:          block.NilIfEmpty(block.Each(b, "placement_constraints", expandPlacementConstraint)),
		PlacementStrategy:             block.NilIfEmpty(block.Each(b, "ordered_placement_strategy", expandPlacementStrategy)),
		PlatformVersion:               b.StringPointer("platform_version"),
		PropagateTags:                 types.PropagateTags(b.String("propagate_tags")),
		Role:                          b.StringPointer("iam_role"),
		SchedulingStrategy:            types.SchedulingStrategy(b.String("scheduling_strategy")),
		ServiceConnectConfiguration:   block.One(b, "service_connect_configuration", expandServiceConnect),
		ServiceName:                   b.StringPointer("name"),
		ServiceRegistries:             block.NilIfEmpty(block.Each(b, "service_registries", expandRegistry)),
		TaskDefinition:                b.StringPointer("task_definition"),
		VolumeConfigurations:          block.NilIfEmpty(block.Each(b, "volume_configuration", expandVolume)),
		VpcLatticeConfigurations:      block.NilIfEmpty(block.Each(b, "vpc_lattice_configurations", expandLattice)),
	}
	if !isDaemon(b) {
		in.DesiredCount = new(b.Int("desired_count")) // A replica service must be given one.
	}
	return in
}

// setPercentages relies on the plan, which leaves out a daemon's percentages where they have no effect.
func setPercentages(c *types.DeploymentConfiguration, b block.Block) {
	c.MinimumHealthyPercent = b.Int32("deployment_minimum_healthy_percent")
	if !isDaemon(b) {
		c.MaximumPercent = b.Int32("deployment_maximum_percent")
	}
}

func omitZero[T any](value T) *T {
	if reflect.ValueOf(value).IsZero() {
		return nil
	}
	return &value
}

// updateInput holds only what changed, because CodeDeploy and external services refuse much even
// unchanged. It is nil when there is nothing to send. A removed block expands to what clears it.
func updateInput(o *resource.Operation) *api.UpdateServiceInput {
	b := o.Planned
	in := api.UpdateServiceInput{DeploymentConfiguration: deploymentUpdate(o)}
	for name, include := range map[string]func(name string){
		"availability_zone_rebalancing":     func(n string) { in.AvailabilityZoneRebalancing = types.AvailabilityZoneRebalancing(b.String(n)) },
		"capacity_provider_strategy":        func(n string) { in.CapacityProviderStrategy = block.Each(b, n, ecs.ExpandCapacityProvider) },
		"deployment_controller":             func(n string) { in.DeploymentController = new(expandController(b.Child(n))) },
		"desired_count":                     func(n string) { in.DesiredCount = new(b.Int(n)) },
		"enable_ecs_managed_tags":           func(n string) { in.EnableECSManagedTags = new(b.Bool(n)) },
		"enable_execute_command":            func(n string) { in.EnableExecuteCommand = new(b.Bool(n)) },
		"health_check_grace_period_seconds": func(n string) { in.HealthCheckGracePeriodSeconds = new(b.Int(n)) },
		"load_balancer":                     func(n string) { in.LoadBalancers = block.Each(b, n, expandLoadBalancer) },
		"network_configuration":             func(n string) { in.NetworkConfiguration = block.One(b, n, ecs.ExpandNetwork) },
		"ordered_placement_strategy":        func(n string) { in.PlacementStrategy = block.Each(b, n, expandPlacementStrategy) },
		"placement_constraints":             func(n string) { in.PlacementConstraints = block.Each(b, n, expandPlacementConstraint) },
		"platform_version":                  func(n string) { in.PlatformVersion = b.StringPointer(n) },
		"propagate_tags":                    func(n string) { in.PropagateTags = cmp.Or(types.PropagateTags(b.String(n)), types.PropagateTagsNone) },
		"service_connect_configuration":     func(n string) { in.ServiceConnectConfiguration = new(expandServiceConnect(b.Child(n))) },
		"service_registries":                func(n string) { in.ServiceRegistries = block.Each(b, n, expandRegistry) },
		"task_definition":                   func(n string) { in.TaskDefinition = b.StringPointer(n) },
		"volume_configuration":              func(n string) { in.VolumeConfigurations = block.Each(b, n, expandVolume) },
		"vpc_lattice_configurations":        func(n string) { in.VpcLatticeConfigurations = block.Each(b, n, expandLattice) },
	} {
		if o.Changed(name) {
			include(name)
		}
	}

	force := b.Bool("force_new_deployment")
	if triggered := force && o.Changed("triggers"); !triggered && omitZero(in) == nil {
		return nil
	}
	in.Cluster, in.Service, in.ForceNewDeployment = b.StringPointer("cluster"), b.StringPointer("id"), force
	return &in
}

// deploymentUpdate sends only the members that changed, which AWS merges into what it has.
func deploymentUpdate(o *resource.Operation) *types.DeploymentConfiguration {
	b := o.Planned
	var c types.DeploymentConfiguration
	if o.Changed("deployment_configuration") {
		c = expandDeployment(b.Child("deployment_configuration"))
		if c.LifecycleHooks == nil && o.Prior.Child("deployment_configuration").Child("lifecycle_hook") != nil {
			c.LifecycleHooks = []types.DeploymentLifecycleHook{}
		}
	}
	if o.Changed("alarms") {
		c.Alarms = new(expandAlarms(b.Child("alarms")))
	}
	if o.Changed("deployment_circuit_breaker") {
		c.DeploymentCircuitBreaker = new(expandCircuitBreaker(b.Child("deployment_circuit_breaker")))
	}
	if o.Changed("deployment_maximum_percent", "deployment_minimum_healthy_percent") {
		setPercentages(&c, b)
	}
	return omitZero(c)
}
