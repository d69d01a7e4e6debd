// Package vpc holds the data source aws_vpc.
package vpc

import (
	"cmp"
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

var vpcs = ec2.Finder[types.Vpc]{
	Page: func(ctx context.Context, client *conns.Client, r ec2.Request) ([]types.Vpc, *string, error) {
		out, err := conns.EC2(client).DescribeVpcs(ctx, &api.DescribeVpcsInput{VpcIds: r.IDs, Filters: r.Filters, NextToken: r.Token})
		if err != nil {
			return nil, nil, err
		}
		return out.Vpcs, out.NextToken, nil
	},
	IDFilter: "vpc-id",
	NotFound: []string{"InvalidVpcID.NotFound"},
	ID:       func(v types.Vpc) *string { return v.VpcId },
	IsWhole:  func(v types.Vpc) bool { return v.CidrBlock != nil },
}

var filters = map[string]string{"cidr_block": "cidr", "default": "isDefault", "dhcp_options_id": "dhcp-options-id", "state": "state"}

// DataSource returns aws_vpc.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "VPC",
		Description: "Finds the one VPC that matches all of the arguments.",
		Schema: ec2.LookUpSchema(arg.Fields{
			"id":              arg.ID("ID of the VPC."),
			"cidr_block":      arg.String("Primary IPv4 CIDR block.", arg.Computed),
			"default":         arg.Bool("Whether it is the region's default VPC. `false` does not narrow the search.", arg.Computed),
			"dhcp_options_id": arg.String("ID of the DHCP options.", arg.Computed),
			"state":           arg.String("State that the VPC must be in, such as `available`.", arg.Computed),

			"arn": arg.String("ARN of the VPC.", arg.ReadOnly),
			"cidr_block_associations": arg.BlockList("All IPv4 CIDR blocks.", arg.Fields{
				"association_id": arg.String("ID of the association.", arg.ReadOnly),
				"cidr_block":     arg.String("The CIDR block.", arg.ReadOnly),
				"state":          arg.String("State of the association.", arg.ReadOnly),
			}, arg.ReadOnly),
			"enable_dns_hostnames":                 arg.Bool("Whether instances get public DNS names.", arg.ReadOnly),
			"enable_dns_support":                   arg.Bool("Whether AWS's resolver answers in the VPC.", arg.ReadOnly),
			"enable_network_address_usage_metrics": arg.Bool("Whether address usage is measured.", arg.ReadOnly),
			"instance_tenancy":                     arg.String("Tenancy of new instances.", arg.ReadOnly),
			"ipv6_association_id":                  arg.String("ID of the first IPv6 CIDR block's association.", arg.ReadOnly),
			"ipv6_cidr_block":                      arg.String("First IPv6 CIDR block.", arg.ReadOnly),
			"main_route_table_id":                  arg.String("ID of the main route table, or empty if the caller cannot see it.", arg.ReadOnly),
			"owner_id":                             arg.String("Account that owns the VPC.", arg.ReadOnly),
		}),
		Timeouts: ec2.LookUpTimeouts,
		Read:     read,
	}
}

func read(ctx context.Context, q *resource.Query) error {
	v, err := vpcs.Only(ctx, q.Client, q.Config.String("id"), ec2.LookUpFilters(q.Config, filters)...)
	if err != nil {
		return err
	}
	q.Set(flatten(q.Client, v))
	q.SetTags(ec2.FlattenTags(v.Tags))
	if err := readAttributes(ctx, q, v.VpcId); err != nil {
		return fmt.Errorf("reading attributes: %w", retry.NotFoundOn(err, vpcs.NotFound...))
	}
	return readMainRouteTable(ctx, q, *v.VpcId)
}

func flatten(client *conns.Client, v types.Vpc) block.Block {
	var ipv6 types.VpcIpv6CidrBlockAssociation
	if len(v.Ipv6CidrBlockAssociationSet) > 0 {
		ipv6 = v.Ipv6CidrBlockAssociationSet[0]
	}
	return block.Block{
		"id": v.VpcId, "arn": ec2.ARN(client, aws.ToString(v.OwnerId), "vpc", *v.VpcId), "owner_id": v.OwnerId,
		"cidr_block": v.CidrBlock, "default": v.IsDefault, "dhcp_options_id": v.DhcpOptionsId, "instance_tenancy": v.InstanceTenancy,
		"ipv6_association_id": ipv6.AssociationId, "ipv6_cidr_block": ipv6.Ipv6CidrBlock,
		"cidr_block_associations": block.Convert(v.CidrBlockAssociationSet, func(a types.VpcCidrBlockAssociation) block.Block {
			return block.Block{"association_id": a.AssociationId, "cidr_block": a.CidrBlock, "state": cmp.Or(a.CidrBlockState, &types.VpcCidrBlockState{}).State}
		}),
	}
}

// readAttributes makes one call for each, because the API takes no more.
func readAttributes(ctx context.Context, q *resource.Query, id *string) error {
	for name, attribute := range map[string]types.VpcAttributeName{
		"enable_dns_hostnames":                 types.VpcAttributeNameEnableDnsHostnames,
		"enable_dns_support":                   types.VpcAttributeNameEnableDnsSupport,
		"enable_network_address_usage_metrics": types.VpcAttributeNameEnableNetworkAddressUsageMetrics,
	} {
		out, err := conns.EC2(q.Client).DescribeVpcAttribute(ctx, &api.DescribeVpcAttributeInput{VpcId: id, Attribute: attribute})
		if err != nil {
			return err
		}
		held := cmp.Or(out.EnableDnsHostnames, out.EnableDnsSupport, out.EnableNetworkAddressUsageMetrics)
		if held == nil || held.Value == nil {
			return retry.ErrIncomplete
		}
		q.Set(block.Block{name: held.Value})
	}
	return nil
}

// readMainRouteTable does without the table, as hashicorp/aws does: a role may be denied it, and a shared VPC may not show it.
func readMainRouteTable(ctx context.Context, q *resource.Query, id string) error {
	var table *string
	in := &api.DescribeRouteTablesInput{Filters: []types.Filter{ec2.Filter("association.main", "true"), ec2.Filter("vpc-id", id)}}
	err := retry.Call(ctx, func() error {
		out, err := conns.EC2(q.Client).DescribeRouteTables(ctx, in)
		switch {
		case err != nil:
			return err
		case out.RouteTables == nil:
			return retry.ErrIncomplete
		case len(out.RouteTables) == 0:
			return retry.ErrNotFound
		}
		table = out.RouteTables[0].RouteTableId
		return nil
	}, retry.NotFoundFor(retry.RecheckWindow))
	if err != nil && !retry.IsDenied(err) && !retry.IsNotFound(err) {
		return fmt.Errorf("reading the main route table: %w", err)
	}
	q.Set(block.Block{"main_route_table_id": table})
	return nil
}
