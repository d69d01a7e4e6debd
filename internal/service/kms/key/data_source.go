// Package key holds the data source aws_kms_key.
package key

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/kms"
)

// DataSource returns the data source aws_kms_key.
func DataSource() *resource.DataSource {
	text := func(description string) *schema.Schema { return arg.String(description, arg.ReadOnly) }
	regionalKey := arg.Fields{"arn": text("ARN of the key."), "region": text("Region of the key.")}
	return &resource.DataSource{
		Noun:        "KMS key",
		Description: "A KMS key, by its id, its ARN or an alias.",
		Schema: arg.Fields{
			"id":           arg.ID("Id of the key."),
			"key_id":       arg.String("Id or ARN of the key, or the name (`alias/NAME`) or ARN of one of its aliases.", arg.Required),
			"grant_tokens": arg.StringList("Tokens of grants that allow the look-up and may not have taken effect yet."),
			"region":       arg.LookUpRegion(),

			"arn":                             text("ARN of the key."),
			"aws_account_id":                  text("Account that owns the key."),
			"cloud_hsm_cluster_id":            text("CloudHSM cluster that holds the key material, if one does."),
			"creation_date":                   text("When the key was made, in RFC 3339."),
			"custom_key_store_id":             text("Custom key store that holds the key, if one does."),
			"customer_master_key_spec":        text("The older name of `key_spec`."),
			"deletion_date":                   text("When the key is to be deleted, in RFC 3339."),
			"description":                     text("Description of the key."),
			"enabled":                         arg.Bool("Whether the key can be used.", arg.ReadOnly),
			"expiration_model":                text("Whether imported key material expires."),
			"key_manager":                     text("Who manages the key: `AWS` or `CUSTOMER`."),
			"key_spec":                        text("Kind of key material, such as `SYMMETRIC_DEFAULT`."),
			"key_state":                       text("State of the key, such as `Enabled`."),
			"key_usage":                       text("What the key is for, such as `ENCRYPT_DECRYPT`."),
			"multi_region":                    arg.Bool("Whether the key can have replicas in other regions.", arg.ReadOnly),
			"origin":                          text("Where the key material comes from."),
			"pending_deletion_window_in_days": arg.Int("Days for which a primary key will wait after its last replica is deleted.", arg.ReadOnly),
			"valid_to":                        text("When imported key material expires, in RFC 3339."),
			"multi_region_configuration": arg.BlockList("The keys that share this one's material.", arg.Fields{
				"multi_region_key_type": text("What this key is: `PRIMARY` or `REPLICA`."),
				"primary_key":           arg.BlockList("The primary key.", regionalKey, arg.ReadOnly),
				"replica_keys":          arg.BlockList("The replicas.", regionalKey, arg.ReadOnly),
			}, arg.ReadOnly),
			"xks_key_configuration": arg.BlockList("The key in an external key store.", arg.Fields{"id": text("Its id there.")}, arg.ReadOnly),
		},
		Read: read,
	}
}

func read(ctx context.Context, q *resource.Query) error {
	k, err := kms.DescribeKey(ctx, q.Client, q.Config.String("key_id"), block.NilIfEmpty(q.Config.Strings("grant_tokens")))
	if err != nil {
		return err
	}
	q.Set(block.Block{
		"id": k.KeyId, "arn": k.Arn, "aws_account_id": k.AWSAccountId, "cloud_hsm_cluster_id": k.CloudHsmClusterId,
		"creation_date": block.Time(k.CreationDate), "custom_key_store_id": k.CustomKeyStoreId, "description": k.Description,
		"customer_master_key_spec": k.KeySpec, "enabled": k.Enabled, "expiration_model": k.ExpirationModel, "key_manager": k.KeyManager,
		"key_spec": k.KeySpec, "key_state": k.KeyState, "key_usage": k.KeyUsage, "multi_region": k.MultiRegion, "origin": k.Origin,
		"pending_deletion_window_in_days": k.PendingDeletionWindowInDays,
		"multi_region_configuration":      block.From(k.MultiRegionConfiguration, flattenRegions),
		"xks_key_configuration":           block.From(k.XksKeyConfiguration, func(x types.XksKeyConfigurationType) block.Block { return block.Block{"id": x.Id} }),
	})
	for name, date := range map[string]*time.Time{"deletion_date": k.DeletionDate, "valid_to": k.ValidTo} {
		if date != nil { // Otherwise it is null, as in hashicorp/aws.
			q.Set(block.Block{name: block.Time(date)})
		}
	}
	return nil
}

func flattenRegions(c types.MultiRegionConfiguration) block.Block {
	flatten := func(k types.MultiRegionKey) block.Block { return block.Block{"arn": k.Arn, "region": k.Region} }
	return block.Block{
		"multi_region_key_type": c.MultiRegionKeyType, "primary_key": block.From(c.PrimaryKey, flatten), "replica_keys": block.Convert(c.ReplicaKeys, flatten),
	}
}
