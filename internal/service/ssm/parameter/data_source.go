package parameter

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// DataSource returns the data source aws_ssm_parameter.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "SSM parameter",
		Description: "A parameter in Systems Manager Parameter Store. State holds its value in the clear.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":              arg.ID("Name of the parameter."),
			"name":            arg.String("Name or ARN of the parameter. A colon and a version or a label may follow.", arg.Required),
			"with_decryption": arg.Bool("Whether a `SecureString` is decrypted.", arg.Default(true)),
			"region":          arg.LookUpRegion(),
			insecureValue:     arg.String("The value, not marked as sensitive. It is empty for a `SecureString`.", arg.ReadOnly),
			"version":         arg.Int("Number of the version that was read.", arg.ReadOnly),
		}, arguments(), "arn", "type", "value"),
		Read: func(ctx context.Context, q *resource.Query) error {
			found, err := get(ctx, q.Client, q.Config.String("name"), q.Config.Bool("with_decryption"))
			if err != nil {
				return fmt.Errorf("%q: %w", q.Config.String("name"), err)
			}
			q.Set(block.Block{"id": found.Name, "name": found.Name, "arn": found.ARN, "type": found.Type, "value": found.Value, "version": found.Version})
			if q.Set(block.Block{insecureValue: ""}); found.Type != types.ParameterTypeSecureString {
				q.Set(block.Block{insecureValue: found.Value})
			}
			return nil
		},
	}
}
