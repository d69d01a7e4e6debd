package loadbalancer

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const attributesPerRequest = 20

// while says in an error what was being done.
func while(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", doing, err)
}

// unknownKey matches the refusal of an attribute that a region lacks. The error's code varies, so only the text counts.
var unknownKey = regexp.MustCompile(`attribute key ['"]?([\w.-]+)['"]? is not (?:recognized|supported)`)

// modifyAttributes sends every attribute of a new load balancer, and the changed ones of another.
func modifyAttributes(ctx context.Context, o *resource.Operation) error {
	var list []types.LoadBalancerAttribute
	for _, a := range attributeTable() {
		if slices.Contains(a.types, o.Planned.String("load_balancer_type")) && (o.Prior == nil || o.Changed(a.argument)) {
			list = append(list, a.expand(o.Planned)...)
		}
	}
	for chunk := range slices.Chunk(list, attributesPerRequest) {
		for len(chunk) > 0 {
			_, err := conns.ELBv2(o.Client).ModifyLoadBalancerAttributes(ctx, &api.ModifyLoadBalancerAttributesInput{LoadBalancerArn: new(o.ID()), Attributes: chunk})
			if err == nil {
				break
			}
			// No list says which keys a partition lacks. Its refusal does, one key at a time.
			refused := refusedKey(err, chunk)
			if refused < 0 {
				return while("modifying attributes", err)
			}
			warnUnsupported(o, *chunk[refused].Key)
			chunk = slices.Delete(chunk, refused, refused+1)
		}
	}
	return nil
}

func refusedKey(err error, sent []types.LoadBalancerAttribute) int {
	match := unknownKey.FindStringSubmatch(err.Error())
	if match == nil {
		return -1
	}
	return slices.IndexFunc(sent, func(a types.LoadBalancerAttribute) bool { return *a.Key == match[1] })
}

// warnUnsupported stays quiet about an argument at its default, for which nothing is lost.
func warnUnsupported(o *resource.Operation, key string) {
	for _, a := range attributeTable() {
		value := o.Planned[a.argument]
		atDefault := a.isLog() && !o.Planned.Child(a.argument).Bool("enabled") ||
			block.IsUnknown(value) || !a.isLog() && value == block.Plain(a.schema.Default)
		if (key == a.key || key == a.key+".enabled") && !atDefault {
			o.Warn(a.argument, "Setting not supported here",
				"AWS does not know the attribute %s in %s, so %s has no effect. Remove the argument to end this warning.", key, o.Client.Region, a.argument)
		}
	}
}

func setSecurityGroups(ctx context.Context, o *resource.Operation) error {
	in := &api.SetSecurityGroupsInput{LoadBalancerArn: new(o.ID()), SecurityGroups: o.Planned.Strings("security_groups")}
	if o.Planned.String("load_balancer_type") == network {
		in.EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic = types.EnforceSecurityGroupInboundRulesOnPrivateLinkTrafficEnum(o.Planned.String(privateLinkRules))
	}
	_, err := conns.ELBv2(o.Client).SetSecurityGroups(ctx, in)
	return while("setting security groups", err)
}

func setSubnets(ctx context.Context, o *resource.Operation) error {
	in := &api.SetSubnetsInput{LoadBalancerArn: new(o.ID())}
	in.Subnets, in.SubnetMappings = expandSubnets(o)
	if o.Changed(sourceNAT) {
		in.EnablePrefixForIpv6SourceNat = types.EnablePrefixForIpv6SourceNatEnum(o.Planned.String(sourceNAT))
	}
	gainsIPv6 := slices.ContainsFunc(in.SubnetMappings, func(m types.SubnetMapping) bool { return m.IPv6Address != nil })
	if o.Changed("ip_address_type") && (gainsIPv6 || o.Changed(sourceNAT)) {
		in.IpAddressType = types.IpAddressType(o.Planned.String("ip_address_type")) // Neither is valid under the old type.
	}
	_, err := conns.ELBv2(o.Client).SetSubnets(ctx, in)
	if tfawserr.ErrCodeEquals(err, "InvalidConfigurationRequest", "ValidationError", "InvalidSubnet") {
		err = fmt.Errorf("%w\n\nAWS cannot move a load balancer to another VPC, or give a network load balancer another subnet or address "+
			"in a zone that it has. If that is the change, apply it with -replace", err)
	}
	return while("setting subnets", err)
}

func setAddressType(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ELBv2(o.Client).SetIpAddressType(ctx, &api.SetIpAddressTypeInput{
		LoadBalancerArn: new(o.ID()), IpAddressType: types.IpAddressType(o.Planned.String("ip_address_type")),
	})
	return while("setting the IP address type", err)
}

func modifyPools(ctx context.Context, o *resource.Operation) error {
	in := &api.ModifyIpPoolsInput{LoadBalancerArn: new(o.ID()), IpamPools: block.One(o.Planned, "ipam_pools", expandPools)}
	if in.IpamPools == nil {
		in.RemoveIpamPools = []types.RemoveIpamPoolEnum{types.RemoveIpamPoolEnumIpv4}
	}
	_, err := conns.ELBv2(o.Client).ModifyIpPools(ctx, in)
	return while("modifying IPAM pools", err)
}

func modifyReservation(ctx context.Context, o *resource.Operation) error {
	units := o.Planned.Child(reservation).Positive("capacity_units")
	in := &api.ModifyCapacityReservationInput{LoadBalancerArn: new(o.ID()), ResetCapacityReservation: new(units == nil)}
	if units != nil {
		in.MinimumLoadBalancerCapacity = &types.MinimumLoadBalancerCapacity{CapacityUnits: units}
	}
	_, err := conns.ELBv2(o.Client).ModifyCapacityReservation(ctx, in)
	return while("modifying the capacity reservation", err)
}
