package taskdefinition

import (
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func expand(b block.Block) (*api.RegisterTaskDefinitionInput, error) {
	definitions, err := decodeContainers(b.String(containers))
	in := &api.RegisterTaskDefinitionInput{
		ContainerDefinitions: definitions,
		Cpu:                  b.StringPointer("cpu"),
		EphemeralStorage: block.One(b, "ephemeral_storage", func(b block.Block) types.EphemeralStorage {
			return types.EphemeralStorage{SizeInGiB: b.Int("size_in_gib")}
		}),
		ExecutionRoleArn: b.StringPointer("execution_role_arn"),
		Family:           b.StringPointer("family"),
		IpcMode:          types.IpcMode(b.String("ipc_mode")),
		Memory:           b.StringPointer("memory"),
		NetworkMode:      types.NetworkMode(b.String("network_mode")),
		PidMode:          types.PidMode(b.String("pid_mode")),
		PlacementConstraints: block.NilIfEmpty(block.Each(b, "placement_constraints", func(b block.Block) types.TaskDefinitionPlacementConstraint {
			return types.TaskDefinitionPlacementConstraint{Expression: b.StringPointer("expression"), Type: types.TaskDefinitionPlacementConstraintType(b.String("type"))}
		})),
		ProxyConfiguration:      block.One(b, "proxy_configuration", expandProxy),
		RequiresCompatibilities: block.NilIfEmpty(block.Enums[types.Compatibility](b, "requires_compatibilities")),
		TaskRoleArn:             b.StringPointer("task_role_arn"),
		Volumes:                 block.NilIfEmpty(block.Each(b, "volume", expandVolume)),
	}
	if b.Bool("enable_fault_injection") {
		in.EnableFaultInjection = new(true)
	}
	if platform := b.Child("runtime_platform"); plan.Blank(platform) == plan.No {
		in.RuntimePlatform = &types.RuntimePlatform{
			CpuArchitecture: types.CPUArchitecture(platform.String("cpu_architecture")), OperatingSystemFamily: types.OSFamily(platform.String("operating_system_family")),
		}
	}
	return in, err
}

func expandProxy(b block.Block) types.ProxyConfiguration {
	return types.ProxyConfiguration{
		ContainerName: b.StringPointer("container_name"),
		Properties:    ecs.ExpandPairs(b.Map("properties")),
		Type:          types.ProxyConfigurationType(b.String("type")),
	}
}

func expandVolume(b block.Block) types.Volume {
	volume := types.Volume{
		ConfiguredAtLaunch:                      new(b.Bool("configure_at_launch")),
		DockerVolumeConfiguration:               block.One(b, "docker_volume_configuration", expandDocker),
		EfsVolumeConfiguration:                  block.One(b, "efs_volume_configuration", expandEFS),
		FsxWindowsFileServerVolumeConfiguration: block.One(b, "fsx_windows_file_server_volume_configuration", expandFSx),
		Name:                                    b.StringPointer("name"),
		S3filesVolumeConfiguration: block.One(b, "s3files_volume_configuration", func(b block.Block) types.S3FilesVolumeConfiguration {
			return types.S3FilesVolumeConfiguration{
				AccessPointArn: b.StringPointer("access_point_arn"), FileSystemArn: b.StringPointer("file_system_arn"),
				RootDirectory: b.StringPointer("root_directory"), TransitEncryptionPort: b.Positive("transit_encryption_port"),
			}
		}),
	}
	if path := b.StringPointer("host_path"); path != nil {
		volume.Host = &types.HostVolumeProperties{SourcePath: path}
	}
	return volume
}

func expandDocker(b block.Block) types.DockerVolumeConfiguration {
	c := types.DockerVolumeConfiguration{
		Driver: b.StringPointer("driver"), DriverOpts: b.Map("driver_opts"), Labels: b.Map("labels"), Scope: types.Scope(b.String("scope")),
	}
	if c.Scope != types.ScopeTask || b.Bool("autoprovision") { // AWS refuses even false for a task's volume.
		c.Autoprovision = new(b.Bool("autoprovision"))
	}
	return c
}

func expandEFS(b block.Block) types.EFSVolumeConfiguration {
	return types.EFSVolumeConfiguration{
		AuthorizationConfig: block.One(b, "authorization_config", func(b block.Block) types.EFSAuthorizationConfig {
			return types.EFSAuthorizationConfig{AccessPointId: b.StringPointer("access_point_id"), Iam: types.EFSAuthorizationConfigIAM(b.String("iam"))}
		}),
		FileSystemId:          b.StringPointer("file_system_id"),
		RootDirectory:         b.StringPointer("root_directory"),
		TransitEncryption:     types.EFSTransitEncryption(b.String("transit_encryption")),
		TransitEncryptionPort: b.Positive("transit_encryption_port"),
	}
}

func expandFSx(b block.Block) types.FSxWindowsFileServerVolumeConfiguration {
	return types.FSxWindowsFileServerVolumeConfiguration{
		AuthorizationConfig: block.One(b, "authorization_config", func(b block.Block) types.FSxWindowsFileServerAuthorizationConfig {
			return types.FSxWindowsFileServerAuthorizationConfig{CredentialsParameter: b.StringPointer("credentials_parameter"), Domain: b.StringPointer("domain")}
		}),
		FileSystemId:  b.StringPointer("file_system_id"),
		RootDirectory: b.StringPointer("root_directory"),
	}
}
