package service

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// flattenService leaves out what the reply has no place for, so that state keeps it.
// Written is the plan or the state so far, whose spellings are followed.
func flattenService(s types.Service, written block.Block) block.Block {
	b := block.Block{
		"arn":                               s.ServiceArn,
		"availability_zone_rebalancing":     s.AvailabilityZoneRebalancing,
		"capacity_provider_strategy":        block.Convert(s.CapacityProviderStrategy, ecs.FlattenCapacityProvider),
		"cluster":                           inFormOf(written.String("cluster"), aws.ToString(s.ClusterArn), ecs.ShortName),
		"deployment_controller":             []block.Block{{"type": ecs.Controller(s)}},
		"desired_count":                     s.DesiredCount,
		"enable_ecs_managed_tags":           s.EnableECSManagedTags,
		"enable_execute_command":            s.EnableExecuteCommand,
		"health_check_grace_period_seconds": s.HealthCheckGracePeriodSeconds,
		"id":                                s.ServiceArn,
		"launch_type":                       s.LaunchType,
		"load_balancer":                     block.Convert(s.LoadBalancers, flattenLoadBalancer),
		"name":                              s.ServiceName,
		"network_configuration":             block.From(cmp.Or(s.NetworkConfiguration, &types.NetworkConfiguration{}).AwsvpcConfiguration, flattenNetwork),
		"ordered_placement_strategy":        block.Convert(s.PlacementStrategy, flattenPlacementStrategy),
		"placement_constraints": block.Convert(s.PlacementConstraints, func(c types.PlacementConstraint) block.Block {
			return block.Block{"expression": c.Expression, "type": c.Type}
		}),
		"platform_version":    s.PlatformVersion,
		"propagate_tags":      s.PropagateTags,
		"scheduling_strategy": cmp.Or(s.SchedulingStrategy, types.SchedulingStrategyReplica),
		"service_registries": block.Convert(first(s.ServiceRegistries), func(r types.ServiceRegistry) block.Block {
			return block.Block{"container_name": r.ContainerName, "container_port": r.ContainerPort, "port": r.Port, "registry_arn": r.RegistryArn}
		}),
	}
	if written.String("platform_version") == latestPlatform && ecs.Controller(s) != types.DeploymentControllerTypeEcs {
		delete(b, "platform_version") // Under CodeDeploy, AWS answers with the number that it stands for.
	}
	if s.RoleArn != nil {
		b["iam_role"] = inFormOf(written.String("iam_role"), *s.RoleArn, shortRole)
	}
	if s.TaskDefinition != nil {
		b["task_definition"] = inFormOf(written.String("task_definition"), *s.TaskDefinition, ecs.ShortName)
	}
	if s.DeploymentConfiguration != nil {
		maps.Copy(b, flattenDeployment(*s.DeploymentConfiguration))
	}
	if d := ecs.PrimaryDeployment(s); d != nil {
		b["service_connect_configuration"] = block.From(d.ServiceConnectConfiguration, flattenServiceConnect)
		b["volume_configuration"] = block.Convert(first(slices.DeleteFunc(slices.Clone(d.VolumeConfigurations), isNameOnly)), flattenVolume)
		b["vpc_lattice_configurations"] = block.Convert(d.VpcLatticeConfigurations, func(c types.VpcLatticeConfiguration) block.Block {
			return block.Block{"port_name": c.PortName, "role_arn": c.RoleArn, "target_group_arn": c.TargetGroupArn}
		})
	}
	return b
}

// first cuts a list to the one element that the schema has room for.
func first[T any](list []T) []T { return list[:min(1, len(list))] }

func primaryID(s types.Service) string {
	return aws.ToString(cmp.Or(ecs.PrimaryDeployment(s), &types.Deployment{}).Id)
}

func deploymentWhere(s types.Service, matches func(types.Deployment) bool) *types.Deployment {
	if i := slices.IndexFunc(s.Deployments, matches); i >= 0 {
		return &s.Deployments[i]
	}
	return nil
}

// flattenDeployment returns the five arguments that AWS keeps in one object.
func flattenDeployment(c types.DeploymentConfiguration) block.Block {
	b := block.Block{
		"alarms": block.From(c.Alarms, func(a types.DeploymentAlarms) block.Block {
			return block.Block{"alarm_names": a.AlarmNames, "enable": a.Enable, "rollback": a.Rollback}
		}),
		"deployment_circuit_breaker": block.From(c.DeploymentCircuitBreaker, func(c types.DeploymentCircuitBreaker) block.Block {
			return block.Block{"enable": c.Enable, "rollback": c.Rollback}
		}),
		"deployment_configuration": []block.Block{{
			"bake_time_in_minutes": digits(c.BakeTimeInMinutes),
			"canary_configuration": block.From(c.CanaryConfiguration, func(c types.CanaryConfiguration) block.Block {
				return block.Block{"canary_bake_time_in_minutes": digits(c.CanaryBakeTimeInMinutes), "canary_percent": c.CanaryPercent}
			}),
			"lifecycle_hook": block.Convert(c.LifecycleHooks, flattenHook),
			"linear_configuration": block.From(c.LinearConfiguration, func(c types.LinearConfiguration) block.Block {
				return block.Block{"step_bake_time_in_minutes": digits(c.StepBakeTimeInMinutes), "step_percent": c.StepPercent}
			}),
			"strategy": c.Strategy,
		}},
	}
	if c.MaximumPercent != nil {
		b["deployment_maximum_percent"] = c.MaximumPercent
	}
	if c.MinimumHealthyPercent != nil {
		b["deployment_minimum_healthy_percent"] = c.MinimumHealthyPercent
	}
	return b
}

func digits(n *int32) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(int(*n))
}

func flattenLoadBalancer(l types.LoadBalancer) block.Block {
	return block.Block{
		"advanced_configuration": block.From(l.AdvancedConfiguration, func(c types.AdvancedConfiguration) block.Block {
			return block.Block{
				"alternate_target_group_arn": c.AlternateTargetGroupArn,
				"production_listener_rule":   c.ProductionListenerRule,
				"role_arn":                   c.RoleArn,
				"test_listener_rule":         c.TestListenerRule,
			}
		}),
		"container_name":   l.ContainerName,
		"container_port":   l.ContainerPort,
		"elb_name":         l.LoadBalancerName,
		"target_group_arn": l.TargetGroupArn,
	}
}

func flattenNetwork(c types.AwsVpcConfiguration) block.Block {
	return block.Block{"assign_public_ip": c.AssignPublicIp == types.AssignPublicIpEnabled, "security_groups": c.SecurityGroups, "subnets": c.Subnets}
}

func flattenPlacementStrategy(s types.PlacementStrategy) block.Block {
	return block.Block{"field": placementField(aws.ToString(s.Field)), "type": s.Type}
}

// isNameOnly is true of a volume that the task definition configures, such as S3 Files. The schema has no place for one.
func isNameOnly(v types.ServiceVolumeConfiguration) bool { return v.ManagedEBSVolume == nil }

func flattenVolume(v types.ServiceVolumeConfiguration) block.Block {
	return block.Block{"name": v.Name, "managed_ebs_volume": block.From(v.ManagedEBSVolume, flattenEBSVolume)}
}

func flattenEBSVolume(v types.ServiceManagedEBSVolumeConfiguration) block.Block {
	return block.Block{
		"encrypted":        v.Encrypted,
		"file_system_type": cmp.Or(v.FilesystemType, types.TaskFilesystemTypeXfs),
		"iops":             v.Iops,
		"kms_key_id":       v.KmsKeyId,
		"role_arn":         v.RoleArn,
		"size_in_gb":       v.SizeInGiB,
		"snapshot_id":      v.SnapshotId,
		"tag_specifications": block.Convert(v.TagSpecifications, func(s types.EBSTagSpecification) block.Block {
			return block.Block{"propagate_tags": s.PropagateTags, "resource_type": s.ResourceType, "tags": ecs.FlattenTags(s.Tags)}
		}),
		"throughput":                 v.Throughput,
		"volume_initialization_rate": v.VolumeInitializationRate,
		"volume_type":                v.VolumeType,
	}
}
