package loadbalancer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func createInput(o *resource.Operation, name string) *elb.CreateLoadBalancerInput {
	b := o.Planned
	in := &elb.CreateLoadBalancerInput{
		CustomerOwnedIpv4Pool: b.StringPointer("customer_owned_ipv4_pool"),
		IpAddressType:         types.IpAddressType(b.String("ip_address_type")),
		IpamPools:             block.One(b, "ipam_pools", expandPools),
		Name:                  &name,
		Type:                  types.LoadBalancerTypeEnum(b.String("load_balancer_type")),
	}
	in.Subnets, in.SubnetMappings = expandSubnets(o)
	if groups := b.Strings("security_groups"); len(groups) > 0 {
		in.SecurityGroups = groups
	}
	if b.Bool("internal") {
		in.Scheme = types.LoadBalancerSchemeEnumInternal // A gateway refuses any scheme, even the default.
	}
	return in
}

// expandSubnets returns the one of the two that was written. The plan has the other unknown.
func expandSubnets(o *resource.Operation) ([]string, []types.SubnetMapping) {
	if o.Planned.Child("subnet_mapping") == nil || !o.Changed("subnet_mapping") {
		return o.Planned.Strings("subnets"), nil
	}
	return nil, block.Each(o.Planned, "subnet_mapping", func(b block.Block) types.SubnetMapping {
		return types.SubnetMapping{
			AllocationId:       b.StringPointer("allocation_id"),
			IPv6Address:        b.StringPointer("ipv6_address"),
			PrivateIPv4Address: b.StringPointer("private_ipv4_address"),
			SubnetId:           b.StringPointer("subnet_id"),
		}
	})
}

func expandPools(b block.Block) types.IpamPools {
	return types.IpamPools{Ipv4IpamPoolId: b.StringPointer("ipv4_ipam_pool_id")}
}

func expandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

func flattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

func flattenLoadBalancer(lb types.LoadBalancer, written block.Block) block.Block {
	var pools []block.Block
	if lb.IpamPools != nil && lb.IpamPools.Ipv4IpamPoolId != nil {
		pools = []block.Block{{"ipv4_ipam_pool_id": lb.IpamPools.Ipv4IpamPoolId}}
	}
	return block.Block{
		"arn":                      lb.LoadBalancerArn,
		"arn_suffix":               arnSuffix(aws.ToString(lb.LoadBalancerArn)),
		"customer_owned_ipv4_pool": lb.CustomerOwnedIpv4Pool,
		"dns_name":                 lb.DNSName,
		privateLinkRules:           lb.EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic,
		"id":                       lb.LoadBalancerArn,
		"internal":                 lb.Scheme == types.LoadBalancerSchemeEnumInternal,
		"ip_address_type":          lb.IpAddressType,
		"ipam_pools":               pools,
		"load_balancer_type":       lb.Type,
		"name":                     lb.LoadBalancerName,
		"name_prefix":              names.Prefix(aws.ToString(lb.LoadBalancerName)),
		"security_groups":          lb.SecurityGroups,
		"subnet_mapping":           block.Convert(lb.AvailabilityZones, func(z types.AvailabilityZone) block.Block { return flattenMapping(z, written) }),
		"subnets":                  block.Convert(lb.AvailabilityZones, func(z types.AvailabilityZone) string { return aws.ToString(z.SubnetId) }),
		"vpc_id":                   lb.VpcId,
		"zone_id":                  lb.CanonicalHostedZoneId,
	}
}

// arnSuffix gives "app/NAME/ID".
func arnSuffix(id string) string {
	_, suffix, _ := strings.Cut(id, ":loadbalancer/")
	return suffix
}

// flattenMapping goes by the zone's first entry. A dual-stack zone may list an IPv6 address apart,
// which counts only if it was asked for: otherwise it is AWS's own choice.
func flattenMapping(zone types.AvailabilityZone, written block.Block) block.Block {
	address := append(zone.LoadBalancerAddresses, types.LoadBalancerAddress{})[0]
	if slices.ContainsFunc(written.Blocks("subnet_mapping"), func(b block.Block) bool {
		return b.String("subnet_id") == aws.ToString(zone.SubnetId) && b.String("ipv6_address") != ""
	}) {
		for _, entry := range zone.LoadBalancerAddresses {
			address.IPv6Address = cmp.Or(address.IPv6Address, entry.IPv6Address)
		}
	}
	return block.Block{
		"allocation_id": address.AllocationId, "ipv6_address": address.IPv6Address, "outpost_id": zone.OutpostId,
		"private_ipv4_address": address.PrivateIPv4Address, "subnet_id": zone.SubnetId,
	}
}
