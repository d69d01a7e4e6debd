package securitygroup

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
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

// IDsDataSource returns aws_security_groups.
func IDsDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "security groups",
		Description: "Finds the security groups that match all of the arguments.",
		Schema: ec2.LookUpSchema(arg.Fields{
			"id":      arg.ID("The region."),
			"ids":     arg.StringList("IDs of the groups, in AWS's order. There may be none.", arg.ReadOnly),
			"arns":    arg.StringList("ARN of each group.", arg.ReadOnly),
			"vpc_ids": arg.StringList("ID of each group's VPC.", arg.ReadOnly),
		}),
		Timeouts: ec2.LookUpTimeouts,
		Read: func(ctx context.Context, q *resource.Query) error {
			found, err := groups.AllOrNone(ctx, q.Client, ec2.LookUpFilters(q.Config, nil))
			each := func(attribute string) []any {
				return block.Convert(found, func(g types.SecurityGroup) any { return flatten(q.Client, g)[attribute] })
			}
			q.Set(block.Block{"id": q.Client.Region, "ids": block.Convert(found, groups.ID), "arns": each("arn"), "vpc_ids": each("vpc_id")})
			return err
		},
	}
}
