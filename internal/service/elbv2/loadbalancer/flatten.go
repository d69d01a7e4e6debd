package loadbalancer

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func flattenLoadBalancer(lb types.LoadBalancer) block.Block {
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
		sourceNAT:                  lb.EnablePrefixForIpv6SourceNat,
		"id":                       lb.LoadBalancerArn,
		"internal":                 lb.Scheme == types.LoadBalancerSchemeEnumInternal,
		"ip_address_type":          lb.IpAddressType,
		"ipam_pools":               pools,
		"load_balancer_type":       lb.Type,
		"name":                     lb.LoadBalancerName,
		"security_groups":          lb.SecurityGroups,
		"subnet_mapping":           block.Convert(lb.AvailabilityZones, flattenMapping),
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

// flattenMapping joins a zone's entries, because AWS lists the IPv6 address of a dual-stack zone apart.
func flattenMapping(zone types.AvailabilityZone) block.Block {
	address := append(zone.LoadBalancerAddresses, types.LoadBalancerAddress{})[0]
	for _, entry := range zone.LoadBalancerAddresses {
		address.AllocationId = cmp.Or(address.AllocationId, entry.AllocationId)
		address.IPv6Address = cmp.Or(address.IPv6Address, entry.IPv6Address)
		address.PrivateIPv4Address = cmp.Or(address.PrivateIPv4Address, entry.PrivateIPv4Address)
	}
	return block.Block{
		"allocation_id": address.AllocationId, "ipv6_address": address.IPv6Address, "outpost_id": zone.OutpostId,
		"private_ipv4_address": address.PrivateIPv4Address, "subnet_id": zone.SubnetId,
	}
}
