package cluster

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const exec = "execute_command_configuration"

func arguments() arg.Fields {
	return arg.Fields{
		"arn": arg.String("ARN of the cluster.", arg.ReadOnly),
		"configuration": arg.Block("Settings for ECS Exec and for storage.", arg.Fields{
			exec: arg.Block("How ECS Exec sessions are encrypted and logged.", arg.Fields{
				"kms_key_id": arg.String("KMS key that encrypts sessions."),
				"log_configuration": arg.Block("Where sessions are logged when `logging` is `OVERRIDE`.", arg.Fields{
					"cloud_watch_encryption_enabled": arg.Bool("Whether the log group must be encrypted."),
					"cloud_watch_log_group_name":     arg.String("Log group that gets the sessions."),
					"s3_bucket_encryption_enabled":   arg.Bool("Whether the bucket must be encrypted."),
					"s3_bucket_name":                 arg.String("Bucket that gets the sessions."),
					"s3_key_prefix":                  arg.String("Folder in the bucket."),
				}),
				"logging": arg.String("Where sessions are logged. `DEFAULT` follows the task definition.",
					arg.Default("DEFAULT"), arg.OneOf(types.ExecuteCommandLogging("").Values()...)),
			}),
			"managed_storage_configuration": arg.Block("Keys for the storage that ECS manages.", arg.Fields{
				"fargate_ephemeral_storage_kms_key_id": arg.String("KMS key for Fargate's ephemeral storage."),
				"kms_key_id":                           arg.String("KMS key for managed EBS volumes."),
			}),
		}),
		"id":     arg.ID("ARN of the cluster."),
		"name":   arg.String("Name of the cluster.", arg.Required, arg.ForceNew, ecs.Name),
		"region": arg.Region(),
		"service_connect_defaults": arg.Block("Defaults for Service Connect.", arg.Fields{
			"namespace": arg.String("ARN of the Cloud Map namespace for services that name none.", arg.Required, arg.ARN),
		}),
		"setting": arg.BlockSet("Settings of the cluster. If omitted, they do not change.", arg.Fields{
			"name":  arg.String("The setting.", arg.Required, arg.OneOf(types.ClusterSettingName("").Values()...)),
			"value": arg.String("Its value: `enhanced`, `enabled` or `disabled`.", arg.Required),
		}, arg.Computed),
		"tags":     arg.Tags(),
		"tags_all": arg.TagsAll(),
	}
}

// A block that sets nothing is the same as none: AWS may keep it or leave it out of replies.
var rules = plan.Rules{
	"configuration": {KeepSpelling: true, Off: func(b block.Block) plan.Answer {
		return plan.And(plan.Inside(b[exec], execIsDefault), plan.Inside(b["managed_storage_configuration"], plan.Blank))
	}},
	"configuration." + exec:                        {Off: execIsDefault},
	"configuration." + exec + ".log_configuration": {Off: plan.Blank},
	"configuration.managed_storage_configuration":  {Off: plan.Blank},
}

func execIsDefault(b block.Block) plan.Answer {
	return plan.And(plan.Is(b["kms_key_id"], ""), plan.Is(b["logging"], "", "DEFAULT"), plan.Inside(b["log_configuration"], plan.Blank))
}
