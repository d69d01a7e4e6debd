package loggroup

import (
	"context"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// DataSource returns the data source aws_cloudwatch_log_group.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "log group",
		Description: "A CloudWatch Logs log group, by name.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":            arg.ID("Name of the log group."),
			"name":          arg.String("Name of the log group.", arg.Required),
			"creation_time": arg.Int("When the log group was made, in milliseconds since 1970.", arg.ReadOnly),
			"region":        arg.LookUpRegion(),
			"tags":          arg.StringMap("Tags of the log group.", arg.Computed),
		}, Resource().Schema, "arn", "kms_key_id", "log_group_class", protection, retention),
		Read: lookUp,
	}
}

func lookUp(ctx context.Context, q *resource.Query) error {
	name := q.Config.String("name")
	group, err := groups.Get(ctx, q.Client, name)
	if err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	q.Set(flatten(group))
	q.Set(block.Block{"id": name, "creation_time": group.CreationTime})
	return q.SetListedTags(listTags(ctx, q.Client, arnOf(group)))
}
