package taskdefinition

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const containers = "container_definitions"

func arguments() arg.Fields {
	return arg.Fields{
		"arn":                  arg.String("ARN of the revision.", arg.ReadOnly),
		"arn_without_revision": arg.String("ARN of the family, which stands for its newest active revision.", arg.ReadOnly),
		containers: arg.String("The containers, as a JSON list in the form of ECS's API. It is checked at plan and compared by meaning.",
			arg.Required, arg.ForceNew, arg.Parses("Invalid container definitions", checkSyntax)),
		"cpu":                    arg.String("CPU of the task, in units (`1024`) or as `1 vCPU`. Fargate requires it.", arg.ForceNew),
		"enable_fault_injection": arg.Bool("Whether the containers may ask for injected faults.", arg.Computed, arg.ForceNew),
		"ephemeral_storage": arg.Block("Scratch space of a Fargate task.", arg.Fields{
			"size_in_gib": arg.Int("Size in GiB, from 21 to 200.", arg.Required, arg.Between(21, 200)),
		}, arg.ForceNew),
		"execution_role_arn": arg.String("Role with which ECS pulls images, reads secrets and writes logs.", arg.ForceNew, arg.ARN),
		"family":             arg.String("Name that the revisions share.", arg.Required, arg.ForceNew, ecs.Name),
		"id":                 arg.ID("The family."),
		"ipc_mode":           arg.String("IPC namespace of the containers.", arg.OneOf(types.IpcMode("").Values()...), arg.ForceNew),
		"memory":             arg.String("Memory of the task, in MiB (`1024`) or as `1 GB`. Fargate requires it.", arg.ForceNew),
		"network_mode":       arg.String("Networking of the containers. Fargate requires `awsvpc`.", arg.Computed, arg.OneOf(types.NetworkMode("").Values()...), arg.ForceNew),
		"pid_mode":           arg.String("Process namespace of the containers.", arg.OneOf(types.PidMode("").Values()...), arg.ForceNew),
		"placement_constraints": arg.BlockSet("Which instances tasks may be placed on.", arg.Fields{
			"expression": arg.String("Cluster query that instances must match."),
			"type":       arg.String("The constraint.", arg.Required, arg.OneOf(types.TaskDefinitionPlacementConstraintType("").Values()...)),
		}, arg.AtMost(10), arg.ForceNew),
		"proxy_configuration": arg.Block("The App Mesh proxy.", arg.Fields{
			"container_name": arg.String("Container that is the proxy.", arg.Required),
			"properties":     arg.StringMap("Network settings of the proxy."),
			"type":           arg.String("Kind of proxy.", arg.Default("APPMESH"), arg.OneOf(types.ProxyConfigurationType("").Values()...)),
		}, arg.ForceNew),
		"region":                   arg.Region(),
		"requires_compatibilities": arg.StringSet("Launch types that the definition must suit.", arg.OneOf(types.Compatibility("").Values()...), arg.ForceNew),
		"revision":                 arg.Int("Number of the revision.", arg.ReadOnly),
		"runtime_platform": arg.Block("What the containers are built for.", arg.Fields{
			"cpu_architecture":        arg.String("The processor.", arg.OneOf(types.CPUArchitecture("").Values()...)),
			"operating_system_family": arg.String("The operating system.", arg.OneOf(types.OSFamily("").Values()...)),
		}, arg.ForceNew),
		"skip_destroy":  arg.Bool("Whether a revision stays active when it is replaced or destroyed.", arg.Default(false)),
		"tags":          arg.Tags(),
		"tags_all":      arg.TagsAll(),
		"task_role_arn": arg.String("Role that the containers act as.", arg.ForceNew, arg.ARN),
		"track_latest":  arg.Bool("Whether state follows the family's newest active revision, whoever registered it.", arg.Default(false)),
		"volume":        arg.BlockSet("Volumes that containers can mount.", volumeArguments(), arg.ForceNew),
	}
}

func volumeArguments() arg.Fields {
	port := func() *schema.Schema {
		return arg.Int("Port for encrypted traffic. 0 leaves it to AWS.", arg.Between(0, 65535))
	}
	return arg.Fields{
		"configure_at_launch": arg.Bool("Whether the service or the task's launch configures the volume, as for EBS.", arg.Computed),
		"docker_volume_configuration": arg.Block("A Docker volume.", arg.Fields{
			"autoprovision": arg.Bool("Whether a `shared` volume is made if it is missing.", arg.Default(false)),
			"driver":        arg.String("The volume driver. Defaults to `local`.", arg.Computed),
			"driver_opts":   arg.StringMap("Options of the driver."),
			"labels":        arg.StringMap("Labels of the volume."),
			"scope":         arg.String("Whether the volume outlives the task. Defaults to `task`.", arg.Computed, arg.OneOf(types.Scope("").Values()...)),
		}),
		"efs_volume_configuration": arg.Block("An EFS file system.", arg.Fields{
			"authorization_config": arg.Block("How access is granted.", arg.Fields{
				"access_point_id": arg.String("Access point to mount."),
				"iam":             arg.String("Whether the task's role is used.", arg.OneOf(types.EFSAuthorizationConfigIAM("").Values()...)),
			}),
			"file_system_id":          arg.String("ID of the file system.", arg.Required),
			"root_directory":          arg.String("Directory to mount.", arg.Default("/")),
			"transit_encryption":      arg.String("Whether traffic is encrypted.", arg.OneOf(types.EFSTransitEncryption("").Values()...)),
			"transit_encryption_port": port(),
		}),
		"fsx_windows_file_server_volume_configuration": arg.Block("An FSx for Windows File Server file system.", arg.Fields{
			"authorization_config": arg.Block("How access is granted.", arg.Fields{
				"credentials_parameter": arg.String("ARN of the secret or parameter that holds the credentials.", arg.Required, arg.ARN),
				"domain":                arg.String("The Active Directory domain.", arg.Required),
			}, arg.Required),
			"file_system_id": arg.String("ID of the file system.", arg.Required),
			"root_directory": arg.String("Directory to mount.", arg.Required),
		}),
		"host_path": arg.String("Path on the instance. Without one, the volume lasts as long as the task."),
		"name":      arg.String("Name by which containers mount the volume.", arg.Required),
		"s3files_volume_configuration": arg.Block("An S3 Files file system.", arg.Fields{
			"access_point_arn":        arg.String("Access point to mount.", arg.ARN),
			"file_system_arn":         arg.String("ARN of the file system.", arg.Required, arg.ARN),
			"root_directory":          arg.String("Directory to mount.", arg.Default("/")),
			"transit_encryption_port": port(),
		}),
	}
}
