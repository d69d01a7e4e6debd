package cluster

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func expandConfiguration(b block.Block) types.ClusterConfiguration {
	return types.ClusterConfiguration{
		ExecuteCommandConfiguration: block.One(b, exec, func(b block.Block) types.ExecuteCommandConfiguration {
			return types.ExecuteCommandConfiguration{
				KmsKeyId:         b.StringPointer("kms_key_id"),
				LogConfiguration: block.One(b, "log_configuration", expandExecLog),
				Logging:          types.ExecuteCommandLogging(b.String("logging")),
			}
		}),
		ManagedStorageConfiguration: block.One(b, "managed_storage_configuration", func(b block.Block) types.ManagedStorageConfiguration {
			return types.ManagedStorageConfiguration{
				FargateEphemeralStorageKmsKeyId: b.StringPointer("fargate_ephemeral_storage_kms_key_id"),
				KmsKeyId:                        b.StringPointer("kms_key_id"),
			}
		}),
	}
}

func expandExecLog(b block.Block) types.ExecuteCommandLogConfiguration {
	return types.ExecuteCommandLogConfiguration{
		CloudWatchEncryptionEnabled: b.Bool("cloud_watch_encryption_enabled"),
		CloudWatchLogGroupName:      b.StringPointer("cloud_watch_log_group_name"),
		S3BucketName:                b.StringPointer("s3_bucket_name"),
		S3EncryptionEnabled:         b.Bool("s3_bucket_encryption_enabled"),
		S3KeyPrefix:                 b.StringPointer("s3_key_prefix"),
	}
}

// expandConnectDefaults gives the empty namespace for no block, which clears the default.
func expandConnectDefaults(b block.Block) types.ClusterServiceConnectDefaultsRequest {
	return types.ClusterServiceConnectDefaultsRequest{Namespace: new(b.String("namespace"))}
}

func expandSetting(b block.Block) types.ClusterSetting {
	return types.ClusterSetting{Name: types.ClusterSettingName(b.String("name")), Value: b.StringPointer("value")}
}
