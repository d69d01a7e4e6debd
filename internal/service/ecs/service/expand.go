package service

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func expandAlarms(b block.Block) types.DeploymentAlarms {
	return types.DeploymentAlarms{AlarmNames: b.Strings("alarm_names"), Enable: b.Bool("enable"), Rollback: b.Bool("rollback")}
}

func expandCircuitBreaker(b block.Block) types.DeploymentCircuitBreaker {
	return types.DeploymentCircuitBreaker{Enable: b.Bool("enable"), Rollback: b.Bool("rollback")}
}

func expandController(b block.Block) types.DeploymentController {
	return types.DeploymentController{Type: cmp.Or(types.DeploymentControllerType(b.String("type")), types.DeploymentControllerTypeEcs)}
}

// expandDeployment leaves out the settings of another strategy: state keeps them, and AWS refuses them.
func expandDeployment(b block.Block) types.DeploymentConfiguration {
	c := types.DeploymentConfiguration{
		BakeTimeInMinutes: b.Int32("bake_time_in_minutes"),
		LifecycleHooks:    block.NilIfEmpty(block.Each(b, "lifecycle_hook", expandHook)),
		Strategy:          types.DeploymentStrategy(b.String("strategy")),
	}
	switch c.Strategy {
	case types.DeploymentStrategyCanary:
		c.CanaryConfiguration = block.One(b, "canary_configuration", func(b block.Block) types.CanaryConfiguration {
			return types.CanaryConfiguration{CanaryBakeTimeInMinutes: b.Int32("canary_bake_time_in_minutes"), CanaryPercent: percent(b, "canary_percent")}
		})
	case types.DeploymentStrategyLinear:
		c.LinearConfiguration = block.One(b, "linear_configuration", func(b block.Block) types.LinearConfiguration {
			return types.LinearConfiguration{StepBakeTimeInMinutes: b.Int32("step_bake_time_in_minutes"), StepPercent: percent(b, "step_percent")}
		})
	}
	return c
}

// percent reads 0, which cannot be written, as state's "none".
func percent(b block.Block, key string) *float64 {
	if value := b.Float(key); aws.ToFloat64(value) != 0 {
		return value
	}
	return nil
}

func expandLoadBalancer(b block.Block) types.LoadBalancer {
	return types.LoadBalancer{
		AdvancedConfiguration: block.One(b, "advanced_configuration", func(b block.Block) types.AdvancedConfiguration {
			return types.AdvancedConfiguration{
				AlternateTargetGroupArn: b.StringPointer("alternate_target_group_arn"),
				ProductionListenerRule:  b.StringPointer("production_listener_rule"),
				RoleArn:                 b.StringPointer("role_arn"),
				TestListenerRule:        b.StringPointer("test_listener_rule"),
			}
		}),
		ContainerName:    b.StringPointer("container_name"),
		ContainerPort:    b.Int32("container_port"),
		LoadBalancerName: b.StringPointer("elb_name"),
		TargetGroupArn:   b.StringPointer("target_group_arn"),
	}
}

func expandPlacementStrategy(b block.Block) types.PlacementStrategy {
	return types.PlacementStrategy{Field: b.StringPointer("field"), Type: types.PlacementStrategyType(b.String("type"))}
}

func expandPlacementConstraint(b block.Block) types.PlacementConstraint {
	return types.PlacementConstraint{Expression: b.StringPointer("expression"), Type: types.PlacementConstraintType(b.String("type"))}
}

func expandRegistry(b block.Block) types.ServiceRegistry {
	return types.ServiceRegistry{
		ContainerName: b.StringPointer("container_name"),
		ContainerPort: b.Positive("container_port"),
		Port:          b.Positive("port"),
		RegistryArn:   b.StringPointer("registry_arn"),
	}
}

func expandVolume(b block.Block) types.ServiceVolumeConfiguration {
	return types.ServiceVolumeConfiguration{Name: b.StringPointer("name"), ManagedEBSVolume: block.One(b, "managed_ebs_volume", expandEBSVolume)}
}

func expandEBSVolume(b block.Block) types.ServiceManagedEBSVolumeConfiguration {
	return types.ServiceManagedEBSVolumeConfiguration{
		Encrypted:      new(b.Bool("encrypted")),
		FilesystemType: types.TaskFilesystemType(b.String("file_system_type")),
		Iops:           b.Positive("iops"),
		KmsKeyId:       b.StringPointer("kms_key_id"),
		RoleArn:        b.StringPointer("role_arn"),
		SizeInGiB:      b.Positive("size_in_gb"),
		SnapshotId:     b.StringPointer("snapshot_id"),
		TagSpecifications: block.NilIfEmpty(block.Each(b, "tag_specifications", func(b block.Block) types.EBSTagSpecification {
			return types.EBSTagSpecification{
				PropagateTags: types.PropagateTags(b.String("propagate_tags")),
				ResourceType:  types.EBSResourceType(b.String("resource_type")),
				Tags:          ecs.ExpandTags(b.Map("tags")),
			}
		})),
		Throughput:               b.Positive("throughput"),
		VolumeInitializationRate: b.Positive("volume_initialization_rate"),
		VolumeType:               b.StringPointer("volume_type"),
	}
}

func expandLattice(b block.Block) types.VpcLatticeConfiguration {
	return types.VpcLatticeConfiguration{PortName: b.StringPointer("port_name"), RoleArn: b.StringPointer("role_arn"), TargetGroupArn: b.StringPointer("target_group_arn")}
}
