// Package subnet holds the data sources aws_subnet and aws_subnets.
package subnet

import (
	"cmp"
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

var subnets = ec2.Finder[types.Subnet]{
	Page: func(ctx context.Context, client *conns.Client, r ec2.Request) ([]types.Subnet, *string, error) {
		out, err := conns.EC2(client).DescribeSubnets(ctx, &api.DescribeSubnetsInput{SubnetIds: r.IDs, Filters: r.Filters, NextToken: r.Token})
		if err != nil {
			return nil, nil, err
		}
		return out.Subnets, out.NextToken, nil
	},
	IDFilter: "subnet-id",
	NotFound: []string{"InvalidSubnetID.NotFound"},
	ID:       func(s types.Subnet) *string { return s.SubnetId },
	IsWhole:  func(s types.Subnet) bool { return s.VpcId != nil && s.AvailabilityZone != nil },
}

var filters = map[string]string{
	"availability_zone": "availabilityZone", "availability_zone_id": "availabilityZoneId", "cidr_block": "cidrBlock", "default_for_az": "defaultForAz",
	"ipv6_cidr_block": "ipv6-cidr-block-association.ipv6-cidr-block", "state": "state", "vpc_id": "vpc-id",
}

// DataSource returns aws_subnet.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "subnet",
		Description: "Finds the one subnet that matches all of the arguments.",
		Schema: ec2.LookUpSchema(arg.Fields{
			"id":                   arg.ID("ID of the subnet."),
			"availability_zone":    arg.String("Name of the availability zone.", arg.Computed),
			"availability_zone_id": arg.String("ID of the availability zone.", arg.Computed),
			"cidr_block":           arg.String("IPv4 CIDR block.", arg.Computed),
			"default_for_az":       arg.Bool("Whether it is its zone's default subnet. `false` does not narrow the search.", arg.Computed),
			"ipv6_cidr_block":      arg.String("IPv6 CIDR block.", arg.Computed),
			"state":                arg.String("State of the subnet, such as `available`.", arg.Computed),
			"vpc_id":               arg.String("ID of the VPC.", arg.Computed),

			"arn":                             arg.String("ARN of the subnet.", arg.ReadOnly),
			"assign_ipv6_address_on_creation": arg.Bool("Whether a new interface gets an IPv6 address.", arg.ReadOnly),
			"available_ip_address_count":      arg.Int("Number of free IPv4 addresses.", arg.ReadOnly),
			"customer_owned_ipv4_pool":        arg.String("ID of the pool of customer-owned addresses.", arg.ReadOnly),
			"enable_dns64":                    arg.Bool("Whether DNS answers with synthetic IPv6 addresses for IPv4-only hosts.", arg.ReadOnly),
			"enable_lni_at_device_index":      arg.Int("Device position of local network interfaces.", arg.ReadOnly),
			"ipv6_cidr_block_association_id":  arg.String("ID of the IPv6 CIDR block's association.", arg.ReadOnly),
			"ipv6_native":                     arg.Bool("Whether the subnet has only IPv6.", arg.ReadOnly),
			"map_customer_owned_ip_on_launch": arg.Bool("Whether a new interface gets a customer-owned address.", arg.ReadOnly),
			"map_public_ip_on_launch":         arg.Bool("Whether a new instance gets a public IPv4 address.", arg.ReadOnly),
			"outpost_arn":                     arg.String("ARN of the Outpost.", arg.ReadOnly),
			"owner_id":                        arg.String("Account that owns the subnet.", arg.ReadOnly),

			"enable_resource_name_dns_a_record_on_launch":    arg.Bool("Whether a new instance's hostname has an A record.", arg.ReadOnly),
			"enable_resource_name_dns_aaaa_record_on_launch": arg.Bool("Whether a new instance's hostname has an AAAA record.", arg.ReadOnly),
			"private_dns_hostname_type_on_launch":            arg.String("Kind of hostname that a new instance gets.", arg.ReadOnly),
		}),
		Timeouts: ec2.LookUpTimeouts,
		Read: func(ctx context.Context, q *resource.Query) error {
			s, err := subnets.Only(ctx, q.Client, q.Config.String("id"), ec2.LookUpFilters(q.Config, filters)...)
			if err == nil {
				q.Set(flatten(s))
				q.SetTags(ec2.FlattenTags(s.Tags))
			}
			return err
		},
	}
}

func flatten(s types.Subnet) block.Block {
	var ipv6 types.SubnetIpv6CidrBlockAssociation
	for _, association := range s.Ipv6CidrBlockAssociationSet {
		if state := association.Ipv6CidrBlockState; state != nil && state.State == types.SubnetCidrBlockStateCodeAssociated {
			ipv6 = association
		}
	}
	dns := cmp.Or(s.PrivateDnsNameOptionsOnLaunch, &types.PrivateDnsNameOptionsOnLaunch{})
	return block.Block{
		"id": s.SubnetId, "arn": s.SubnetArn, "vpc_id": s.VpcId, "owner_id": s.OwnerId, "state": s.State, "outpost_arn": s.OutpostArn,
		"availability_zone": s.AvailabilityZone, "availability_zone_id": s.AvailabilityZoneId, "default_for_az": s.DefaultForAz,
		"cidr_block": s.CidrBlock, "available_ip_address_count": s.AvailableIpAddressCount, "map_public_ip_on_launch": s.MapPublicIpOnLaunch,
		"customer_owned_ipv4_pool": s.CustomerOwnedIpv4Pool, "map_customer_owned_ip_on_launch": s.MapCustomerOwnedIpOnLaunch,
		"ipv6_cidr_block": ipv6.Ipv6CidrBlock, "ipv6_cidr_block_association_id": ipv6.AssociationId, "ipv6_native": s.Ipv6Native,
		"assign_ipv6_address_on_creation": s.AssignIpv6AddressOnCreation, "enable_dns64": s.EnableDns64, "enable_lni_at_device_index": s.EnableLniAtDeviceIndex,

		"enable_resource_name_dns_a_record_on_launch":    dns.EnableResourceNameDnsARecord,
		"enable_resource_name_dns_aaaa_record_on_launch": dns.EnableResourceNameDnsAAAARecord,
		"private_dns_hostname_type_on_launch":            dns.HostnameType,
	}
}

// IDsDataSource returns aws_subnets.
func IDsDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "subnets",
		Description: "Finds the IDs of the subnets that match all of the arguments.",
		Schema: ec2.LookUpSchema(arg.Fields{
			"id":  arg.ID("The region."),
			"ids": arg.StringList("IDs of the subnets, in AWS's order. There may be none.", arg.ReadOnly),
		}),
		Timeouts: ec2.LookUpTimeouts,
		Read:     readIDs,
	}
}

func readIDs(ctx context.Context, q *resource.Query) error {
	found, err := subnets.AllOrNone(ctx, q.Client, ec2.LookUpFilters(q.Config, nil))
	q.Set(block.Block{"id": q.Client.Region, "ids": block.Convert(found, subnets.ID)})
	return err
}
