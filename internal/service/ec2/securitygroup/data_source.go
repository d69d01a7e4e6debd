package securitygroup

import (
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// DataSource returns the data source aws_security_group.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "security group",
		Description: "Finds the one security group that matches all of the arguments.",
		Schema: arg.WithAttributes(ec2.LookUpSchema(arg.Fields{
			"id":     arg.ID("ID of the security group."),
			"name":   arg.String("Name of the security group.", arg.Computed),
			"vpc_id": arg.String("ID of the VPC.", arg.Computed),
		}), groupSchema(), "arn", "description"),
		Timeouts: ec2.LookUpTimeouts,
		Read: func(ctx context.Context, q *resource.Query) error {
			g, err := groups.Only(ctx, q.Client, q.Config.String("id"), ec2.LookUpFilters(q.Config, map[string]string{"name": "group-name", "vpc_id": "vpc-id"})...)
			if err == nil {
				q.Set(flatten(q.Client, g))
				q.SetTags(ec2.FlattenTags(g.Tags))
			}
			return err
		},
	}
}
