package taskdefinition

import (
	"cmp"
	"maps"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func flatten(d types.TaskDefinition) block.Block {
	b := block.Block{
		containers:               encodeContainers(d.ContainerDefinitions),
		"cpu":                    d.Cpu,
		"enable_fault_injection": d.EnableFaultInjection,
		"ephemeral_storage":      block.From(d.EphemeralStorage, func(s types.EphemeralStorage) block.Block { return block.Block{"size_in_gib": s.SizeInGiB} }),
		"execution_role_arn":     d.ExecutionRoleArn,
		"ipc_mode":               d.IpcMode,
		"memory":                 d.Memory,
		"network_mode":           d.NetworkMode,
		"pid_mode":               d.PidMode,
		"placement_constraints": block.Convert(d.PlacementConstraints, func(c types.TaskDefinitionPlacementConstraint) block.Block {
			return block.Block{"expression": c.Expression, "type": c.Type}
		}),
		"proxy_configuration": block.From(d.ProxyConfiguration, func(c types.ProxyConfiguration) block.Block {
			properties := tags.Collect(c.Properties, func(p types.KeyValuePair) (name, value *string) { return p.Name, p.Value })
			return block.Block{"container_name": c.ContainerName, "properties": properties, "type": cmp.Or(c.Type, types.ProxyConfigurationTypeAppmesh)}
		}),
		"requires_compatibilities": d.RequiresCompatibilities,
		"runtime_platform": block.From(d.RuntimePlatform, func(p types.RuntimePlatform) block.Block {
			return block.Block{"cpu_architecture": p.CpuArchitecture, "operating_system_family": p.OperatingSystemFamily}
		}),
		"task_role_arn": d.TaskRoleArn,
		"volume":        block.Convert(d.Volumes, flattenVolume),
	}
	maps.Copy(b, place(aws.ToString(d.TaskDefinitionArn)))
	return b
}

func flattenVolume(v types.Volume) block.Block {
	return block.Block{
		"configure_at_launch": v.ConfiguredAtLaunch,
		"docker_volume_configuration": block.From(v.DockerVolumeConfiguration, func(c types.DockerVolumeConfiguration) block.Block {
			return block.Block{
				"autoprovision": c.Autoprovision, "driver": cmp.Or(aws.ToString(c.Driver), "local"), "driver_opts": c.DriverOpts,
				"labels": c.Labels, "scope": cmp.Or(c.Scope, types.ScopeTask),
			}
		}),
		"efs_volume_configuration":                     block.From(v.EfsVolumeConfiguration, flattenEFS),
		"fsx_windows_file_server_volume_configuration": block.From(v.FsxWindowsFileServerVolumeConfiguration, flattenFSx),
		"host_path": cmp.Or(v.Host, &types.HostVolumeProperties{}).SourcePath,
		"name":      v.Name,
		"s3files_volume_configuration": block.From(v.S3filesVolumeConfiguration, func(c types.S3FilesVolumeConfiguration) block.Block {
			return block.Block{
				"access_point_arn": c.AccessPointArn, "file_system_arn": c.FileSystemArn,
				"root_directory": cmp.Or(aws.ToString(c.RootDirectory), "/"), "transit_encryption_port": c.TransitEncryptionPort,
			}
		}),
	}
}

func flattenEFS(c types.EFSVolumeConfiguration) block.Block {
	return block.Block{
		"authorization_config": block.From(c.AuthorizationConfig, func(c types.EFSAuthorizationConfig) block.Block {
			return block.Block{"access_point_id": c.AccessPointId, "iam": c.Iam}
		}),
		"file_system_id":          c.FileSystemId,
		"root_directory":          cmp.Or(aws.ToString(c.RootDirectory), "/"),
		"transit_encryption":      c.TransitEncryption,
		"transit_encryption_port": c.TransitEncryptionPort,
	}
}

func flattenFSx(c types.FSxWindowsFileServerVolumeConfiguration) block.Block {
	return block.Block{
		"authorization_config": block.From(c.AuthorizationConfig, func(c types.FSxWindowsFileServerAuthorizationConfig) block.Block {
			return block.Block{"credentials_parameter": c.CredentialsParameter, "domain": c.Domain}
		}),
		"file_system_id": c.FileSystemId,
		"root_directory": c.RootDirectory,
	}
}
