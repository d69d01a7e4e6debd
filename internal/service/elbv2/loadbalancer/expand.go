package loadbalancer

import (
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

func createInput(o *resource.Operation) *api.CreateLoadBalancerInput {
	b := o.Planned
	in := &api.CreateLoadBalancerInput{
		CustomerOwnedIpv4Pool:        b.StringPointer("customer_owned_ipv4_pool"),
		IpAddressType:                types.IpAddressType(b.String("ip_address_type")),
		IpamPools:                    block.One(b, "ipam_pools", expandPools),
		Name:                         b.StringPointer("name"),
		EnablePrefixForIpv6SourceNat: types.EnablePrefixForIpv6SourceNatEnum(b.String(sourceNAT)),
		Tags:                         elbv2.ExpandTags(o.Tags),
		Type:                         types.LoadBalancerTypeEnum(b.String("load_balancer_type")),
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
	if o.Planned.Child("subnet_mapping") == nil || !o.Changed("subnet_mapping") && o.Changed("subnets") {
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
