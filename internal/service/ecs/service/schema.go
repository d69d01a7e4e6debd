package service

import (
	"math"
	"regexp"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const (
	defaultMaximumPercent = 200
	defaultMinimumPercent = 100
	highestPort           = 65535
	minutesInADay         = 1440
)

var portName = regexp.MustCompile(`^[0-9a-z_][0-9a-z_-]*$`)

func serviceSchema() arg.Fields {
	return arg.Fields{
		"alarms": arg.Block("CloudWatch alarms that fail a deployment.", arg.Fields{
			"alarm_names": arg.StringSet("Names of the alarms.", arg.Required),
			"enable":      arg.Bool("Whether deployments watch the alarms.", arg.Required),
			"rollback":    arg.Bool("Whether an alarm rolls the deployment back.", arg.Required),
		}),
		"arn": arg.String("ARN of the service.", arg.ReadOnly),
		"availability_zone_rebalancing": arg.String("Whether ECS moves tasks to even out the zones.",
			arg.Computed, arg.OneOf(types.AvailabilityZoneRebalancing("").Values()...)),
		"capacity_provider_strategy": arg.BlockSet("Where tasks run, in place of `launch_type`. A change needs `force_new_deployment`.", ecs.CapacityProviderSchema()),
		"cluster":                    arg.String("Name or ARN of the cluster. Defaults to the one named `default`.", arg.Computed, arg.ForceNew),
		"deployment_circuit_breaker": arg.Block("Fails a deployment whose tasks do not become healthy.", arg.Fields{
			"enable":   arg.Bool("Whether the circuit breaker is on.", arg.Required),
			"rollback": arg.Bool("Whether a failed deployment is rolled back.", arg.Required),
		}),
		"deployment_configuration": arg.Block("How traffic moves to a new deployment. Leaving it out keeps what AWS has.", deploymentSchema(), arg.Computed),
		"deployment_controller": arg.Block("What runs deployments.", arg.Fields{
			"type": arg.String("The controller.", arg.Default("ECS"), arg.OneOf(types.DeploymentControllerType("").Values()...)),
		}),
		"deployment_maximum_percent": arg.Int("Most tasks during a deployment, as a percentage of `desired_count`. Not for daemons.",
			arg.Default(defaultMaximumPercent)),
		"deployment_minimum_healthy_percent": arg.Int("Fewest healthy tasks during a deployment, as a percentage. For a daemon, 100 leaves it to AWS.",
			arg.Default(defaultMinimumPercent)),
		"desired_count":                     arg.Int("Number of tasks. If omitted, it stays as it is, and a new service starts with 0. Not for daemons."),
		"enable_ecs_managed_tags":           arg.Bool("Whether ECS tags tasks with their cluster and service.", arg.Default(false)),
		"enable_execute_command":            arg.Bool("Whether ECS Exec may enter the containers.", arg.Default(false)),
		"force_delete":                      arg.Bool("Whether to delete the service without scaling it to zero first."),
		"force_new_deployment":              arg.Bool("Whether every update of the service, and a change of `triggers`, starts a deployment."),
		"health_check_grace_period_seconds": arg.Int("Seconds for which a new task's failed health checks are forgiven."),
		"iam_role": arg.String("Name or ARN of the role with which ECS calls the load balancer. Not for the `awsvpc` network mode.",
			arg.Computed, arg.ForceNew),
		"id":                    arg.ID("ARN of the service."),
		"launch_type":           arg.String("Where tasks run.", arg.Computed, arg.OneOf(types.LaunchType("").Values()...), arg.ForceNew),
		"load_balancer":         arg.BlockSet("A target group or Classic Load Balancer that tasks are registered with.", loadBalancerSchema()),
		"name":                  arg.String("Name of the service.", arg.Required, arg.ForceNew),
		"network_configuration": arg.Block("Network of tasks in the `awsvpc` mode. Removing it, for a `task_definition` of another mode, replaces the service.", ecs.NetworkSchema()),
		"ordered_placement_strategy": arg.BlockList("How tasks are placed on instances, most important first.", arg.Fields{
			"field": arg.String("What to go by: an attribute or `instanceId` for `spread`, `cpu` or `memory` for `binpack`, nothing for `random`."),
			"type":  arg.String("The strategy.", arg.Required, arg.OneOf(types.PlacementStrategyType("").Values()...)),
		}, arg.AtMost(5)),
		"placement_constraints": arg.BlockSet("Which instances tasks may be placed on.", arg.Fields{
			"expression": arg.String("Cluster query that instances must match, for `memberOf`."),
			"type":       arg.String("The constraint.", arg.Required, arg.OneOf(types.PlacementConstraintType("").Values()...)),
		}, arg.AtMost(10)),
		"platform_version": arg.String("Version of Fargate.", arg.Computed),
		"propagate_tags":   arg.String("Where tasks get their tags from.", arg.OneOf(types.PropagateTags("").Values()...)),
		"region":           arg.Region(),
		"scheduling_strategy": arg.String("Whether to run a number of tasks or one on each instance.",
			arg.Default("REPLICA"), arg.OneOf(types.SchedulingStrategy("").Values()...), arg.ForceNew),
		"service_connect_configuration": arg.Block("Service Connect, through which services find and reach each other.", serviceConnectSchema()),
		"service_registries": arg.Block("Cloud Map service that tasks are registered with.", arg.Fields{
			"container_name": arg.String("Container to register."),
			"container_port": arg.Int("Port of that container. 0 means none.", arg.Between(0, highestPort+1)),
			"port":           arg.Int("Port for an SRV record. 0 means none.", arg.Between(0, highestPort+1)),
			"registry_arn":   arg.String("ARN of the Cloud Map service.", arg.Required, arg.ARN),
		}),
		"sigint_rollback": arg.Bool("Whether Ctrl-C during `wait_for_steady_state` rolls the deployment back."),
		"tags":            arg.Tags(),
		"tags_all":        arg.TagsAll(),
		"task_definition": arg.String("`family:revision` or ARN of the task definition. A bare family means its newest active revision. " +
			"Required unless the controller is `EXTERNAL`."),
		"triggers":             arg.StringMap("Values whose change starts a deployment, if `force_new_deployment` is set.", arg.Computed),
		"volume_configuration": arg.Block("A volume that ECS makes for each task.", volumeSchema()),
		"vpc_lattice_configurations": arg.BlockSet("A VPC Lattice target group that tasks are registered with.", arg.Fields{
			"port_name": arg.String("Name of the port mapping in the task definition.", arg.Required,
				arg.MatchesUpTo(64, "at most 64 lower-case letters, digits, underscores and hyphens, not starting with a hyphen", portName)),
			"role_arn":         arg.String("Role with which ECS registers targets.", arg.Required, arg.ARN),
			"target_group_arn": arg.String("ARN of the target group.", arg.Required, arg.ARN),
		}),
		"wait_for_steady_state": arg.Bool("Whether a create or update waits for its deployment, and fails if that does.", arg.Default(false)),
	}
}

func deploymentSchema() arg.Fields {
	minutes := func(description string) *schema.Schema {
		return arg.String(description, arg.Computed, arg.DigitsBetween(0, minutesInADay))
	}
	return arg.Fields{
		"bake_time_in_minutes": minutes("Minutes for which both versions run after all traffic has moved."),
		"canary_configuration": arg.Block("Settings of the `CANARY` strategy.", arg.Fields{
			"canary_bake_time_in_minutes": minutes("Minutes before the rest of the traffic moves."),
			"canary_percent":              arg.Float("Percentage of traffic that moves first.", arg.Computed, arg.FloatBetween(0.1, 100)),
		}, arg.Computed),
		"lifecycle_hook": arg.BlockSet("A Lambda function that a deployment calls, or a pause in it.", arg.Fields{
			"hook_details":    arg.String("JSON that is passed to the function.", arg.JSON),
			"hook_target_arn": arg.String("ARN of the function. Required unless `target_type` is `PAUSE`.", arg.ARN),
			"lifecycle_stages": arg.StringList("Stages at which the hook runs.",
				arg.Required, arg.OneOf(types.DeploymentLifecycleHookStage("").Values()...)),
			"role_arn":    arg.String("Role with which ECS calls the function. Required unless `target_type` is `PAUSE`.", arg.ARN),
			"target_type": arg.String("What the hook does. AWS's default is `AWS_LAMBDA`.", arg.OneOf(types.DeploymentLifecycleHookTargetType("").Values()...)),
			"timeout_configuration": arg.Block("What happens when the hook does not end in time.", arg.Fields{
				"action":             arg.String("What the deployment does then. AWS's default is `ROLLBACK`.", arg.OneOf(types.DeploymentLifecycleHookAction("").Values()...)),
				"timeout_in_minutes": arg.String("Minutes to wait. AWS's default is 1440.", arg.DigitsBetween(1, math.MaxInt32)),
			}),
		}),
		"linear_configuration": arg.Block("Settings of the `LINEAR` strategy.", arg.Fields{
			"step_bake_time_in_minutes": minutes("Minutes between steps."),
			"step_percent":              arg.Float("Percentage of traffic that moves in each step.", arg.Computed, arg.FloatBetween(3, 100)),
		}, arg.Computed),
		"strategy": arg.String("The strategy.", arg.Computed, arg.OneOf(types.DeploymentStrategy("").Values()...)),
	}
}

func loadBalancerSchema() arg.Fields {
	return arg.Fields{
		"advanced_configuration": arg.Block("What a deployment needs to shift traffic.", arg.Fields{
			"alternate_target_group_arn": arg.String("Target group of the other version.", arg.Required, arg.ARN),
			"production_listener_rule":   arg.String("ARN of the listener rule for real traffic.", arg.Required, arg.ARN),
			"role_arn":                   arg.String("Role with which ECS changes the rules.", arg.Required, arg.ARN),
			"test_listener_rule":         arg.String("ARN of the listener rule for test traffic.", arg.ARN),
		}),
		"container_name":   arg.String("Container that gets the traffic.", arg.Required),
		"container_port":   arg.Int("Port of that container.", arg.Required, arg.Between(0, highestPort+1)),
		"elb_name":         arg.String("Name of a Classic Load Balancer."),
		"target_group_arn": arg.String("ARN of a target group.", arg.ARN),
	}
}

func volumeSchema() arg.Fields {
	return arg.Fields{
		"name": arg.String("Name of the volume in the task definition.", arg.Required),
		"managed_ebs_volume": arg.Block("The EBS volume.", arg.Fields{
			"encrypted":        arg.Bool("Whether the volume is encrypted.", arg.Default(true)),
			"file_system_type": arg.String("File system of the volume.", arg.Default("xfs"), arg.OneOf(types.TaskFilesystemType("").Values()...)),
			"iops":             arg.Int("Operations per second. 0 leaves it to AWS."),
			"kms_key_id":       arg.String("KMS key that encrypts the volume."),
			"role_arn":         arg.String("Role with which ECS manages the volume.", arg.Required, arg.ARN),
			"size_in_gb":       arg.Int("Size in GiB. 0 takes the snapshot's."),
			"snapshot_id":      arg.String("Snapshot that the volume starts from."),
			"tag_specifications": arg.BlockList("Tags of the volume.", arg.Fields{
				"propagate_tags": arg.String("Where the volume gets further tags from.", arg.OneOf(types.PropagateTags("").Values()...)),
				"resource_type":  arg.String("What is tagged.", arg.Required, arg.OneOf(types.EBSResourceType("").Values()...)),
				"tags":           arg.StringMap("The tags."),
			}),
			"throughput":                 arg.Int("MiB per second. 0 leaves it to AWS.", arg.Between(0, 1000)),
			"volume_initialization_rate": arg.Int("MiB per second at which the snapshot is loaded. 0 leaves it to AWS."),
			"volume_type":                arg.String("Type of the volume. AWS's default is `gp3`."),
		}, arg.Required),
	}
}
