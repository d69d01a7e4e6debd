// Package alias holds the data source aws_kms_alias.
package alias

import (
	"context"
	"regexp"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/kms"
)

// DataSource returns the data source aws_kms_alias.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "KMS alias",
		Description: "An alias of a KMS key, by name.",
		Schema: arg.Fields{
			"id":             arg.ID("ARN of the alias."),
			"name":           arg.String("Name of the alias, with its `alias/`.", arg.Required, arg.Matches(`"alias/" and a name`, regexp.MustCompile(`^alias/.`))),
			"region":         arg.LookUpRegion(),
			"arn":            arg.String("ARN of the alias.", arg.ReadOnly),
			"target_key_arn": arg.String("ARN of the key.", arg.ReadOnly),
			"target_key_id":  arg.String("Id of the key.", arg.ReadOnly),
		},
		Read: read,
	}
}

// read needs no list of the account's aliases, because an alias is in the account and the region of its key.
func read(ctx context.Context, q *resource.Query) error {
	name := q.Config.String("name")
	key, err := kms.DescribeKey(ctx, q.Client, name, nil)
	if err != nil {
		return err
	}
	alias, err := arn.Parse(*key.Arn)
	alias.Resource = name
	q.Set(block.Block{"id": alias.String(), "arn": alias.String(), "target_key_arn": key.Arn, "target_key_id": key.KeyId})
	return err
}
