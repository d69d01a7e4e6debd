package secret

import (
	"cmp"
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// DataSource returns the data source aws_secretsmanager_secret.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "secret",
		Description: "A secret in Secrets Manager, by name or ARN. It does not read the value.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":                arg.ID("ARN of the secret."),
			"arn":               arg.String("ARN of the secret.", arg.Computed, arg.ARN, arg.ExactlyOneOf("arn", "name")),
			"name":              arg.String("Name of the secret.", arg.Computed, arg.ExactlyOneOf("arn", "name")),
			"created_date":      arg.String("When the secret was made, in RFC 3339.", arg.ReadOnly),
			"last_changed_date": arg.String("When the secret last changed, in RFC 3339.", arg.ReadOnly),
			"region":            arg.LookUpRegion(),
			"tags":              arg.StringMap("Tags of the secret.", arg.Computed),
		}, arguments(), "description", "kms_key_id", "policy"),
		Read: func(ctx context.Context, q *resource.Query) error {
			found, err := describe(ctx, q.Client, cmp.Or(q.Config.String("arn"), q.Config.String("name")))
			if err != nil {
				return err
			}
			document, err := getPolicy(ctx, q.Client, found.ARN)
			q.Set(flatten(found))
			q.Set(block.Block{"policy": document, "created_date": block.Time(found.CreatedDate), "last_changed_date": block.Time(found.LastChangedDate)})
			q.SetTags(flattenTags(found.Tags))
			return err
		},
	}
}
