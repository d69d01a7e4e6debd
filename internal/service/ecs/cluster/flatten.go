package cluster

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func flatten(c types.Cluster) block.Block {
	b := block.Block{
		"arn":                      c.ClusterArn,
		"id":                       c.ClusterArn,
		"name":                     c.ClusterName,
		"service_connect_defaults": nil,
		"setting":                  block.Convert(c.Settings, func(s types.ClusterSetting) block.Block { return block.Block{"name": s.Name, "value": s.Value} }),
	}
	if c.ServiceConnectDefaults != nil && aws.ToString(c.ServiceConnectDefaults.Namespace) != "" {
		b["service_connect_defaults"] = []block.Block{{"namespace": c.ServiceConnectDefaults.Namespace}}
	}
	// Some partitions never return the configuration, so state keeps it when a reply has none.
	if c.Configuration != nil {
		b["configuration"] = block.From(c.Configuration, flattenConfiguration)
	}
	return b
}

func flattenConfiguration(c types.ClusterConfiguration) block.Block {
	return block.Block{
		exec: block.From(c.ExecuteCommandConfiguration, func(c types.ExecuteCommandConfiguration) block.Block {
			return block.Block{"kms_key_id": c.KmsKeyId, "log_configuration": block.From(c.LogConfiguration, flattenExecLog), "logging": cmp.Or(c.Logging, types.ExecuteCommandLoggingDefault)}
		}),
		"managed_storage_configuration": block.From(c.ManagedStorageConfiguration, func(c types.ManagedStorageConfiguration) block.Block {
			return block.Block{"fargate_ephemeral_storage_kms_key_id": c.FargateEphemeralStorageKmsKeyId, "kms_key_id": c.KmsKeyId}
		}),
	}
}

func flattenExecLog(c types.ExecuteCommandLogConfiguration) block.Block {
	return block.Block{
		"cloud_watch_encryption_enabled": c.CloudWatchEncryptionEnabled,
		"cloud_watch_log_group_name":     c.CloudWatchLogGroupName,
		"s3_bucket_encryption_enabled":   c.S3EncryptionEnabled,
		"s3_bucket_name":                 c.S3BucketName,
		"s3_key_prefix":                  c.S3KeyPrefix,
	}
}
