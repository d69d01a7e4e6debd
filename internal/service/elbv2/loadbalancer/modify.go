package loadbalancer

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const attributesPerRequest = 20

// call sends a request about a load balancer that exists, so a "not found" is stale at first.
func call(ctx context.Context, doing string, send func() error, transients ...retry.Transient) error {
	transients = append(transients, retry.NotFoundFor(retry.Lag))
	if err := retry.Call(ctx, func() error { return markNotFound(send()) }, transients...); err != nil {
		return fmt.Errorf("%s: %w", doing, err)
	}
	return nil
}

// A log bucket's policy takes a while to reach the load balancer service.
var bucketPolicyPending = retry.Transient{
	Is: retry.Says("InvalidConfigurationRequest", "Access Denied for bucket", "validation transient issue"), For: retry.Propagation,
}

var unknownKey = regexp.MustCompile(`attribute key '?([\w.]+)'? is not (?:recognized|supported)`)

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
			err := call(ctx, "modifying attributes", func() error {
				_, err := o.Client.ELBv2().ModifyLoadBalancerAttributes(ctx, &elb.ModifyLoadBalancerAttributesInput{LoadBalancerArn: new(o.ID()), Attributes: chunk})
				return err
			}, bucketPolicyPending)
			if err == nil {
				break
			}
			// No list says which keys a partition lacks. Its refusal does, one key at a time.
			refused := refusedKey(err, chunk)
			if refused < 0 {
				return err
			}
			warnUnsupported(o, *chunk[refused].Key)
			chunk = slices.Delete(chunk, refused, refused+1)
		}
	}
	return nil
}

func refusedKey(err error, sent []types.LoadBalancerAttribute) int {
	match := unknownKey.FindStringSubmatch(err.Error())
	if match == nil || !retry.HasCode(err, "ValidationError", "InvalidConfigurationRequest") {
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
	in := &elb.SetSecurityGroupsInput{LoadBalancerArn: new(o.ID()), SecurityGroups: o.Planned.Strings("security_groups")}
	if o.Planned.String("load_balancer_type") == network {
		in.EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic = types.EnforceSecurityGroupInboundRulesOnPrivateLinkTrafficEnum(o.Planned.String(privateLinkRules))
	}
	return call(ctx, "setting security groups", func() error {
		_, err := o.Client.ELBv2().SetSecurityGroups(ctx, in)
		return err
	})
}

func setSubnets(ctx context.Context, o *resource.Operation) error {
	in := &elb.SetSubnetsInput{LoadBalancerArn: new(o.ID())}
	in.Subnets, in.SubnetMappings = expandSubnets(o)
	return call(ctx, "setting subnets", func() error {
		_, err := o.Client.ELBv2().SetSubnets(ctx, in)
		return err
	})
}

func setAddressType(ctx context.Context, o *resource.Operation) error {
	return call(ctx, "setting the IP address type", func() error {
		_, err := o.Client.ELBv2().SetIpAddressType(ctx, &elb.SetIpAddressTypeInput{
			LoadBalancerArn: new(o.ID()), IpAddressType: types.IpAddressType(o.Planned.String("ip_address_type")),
		})
		return err
	})
}

func modifyPools(ctx context.Context, o *resource.Operation) error {
	in := &elb.ModifyIpPoolsInput{LoadBalancerArn: new(o.ID()), IpamPools: block.One(o.Planned, "ipam_pools", expandPools)}
	if in.IpamPools == nil {
		in.RemoveIpamPools = []types.RemoveIpamPoolEnum{types.RemoveIpamPoolEnumIpv4}
	}
	return call(ctx, "modifying IPAM pools", func() error {
		_, err := o.Client.ELBv2().ModifyIpPools(ctx, in)
		return err
	})
}

func modifyReservation(ctx context.Context, o *resource.Operation) error {
	units := o.Planned.Child(reservation).Positive("capacity_units")
	in := &elb.ModifyCapacityReservationInput{LoadBalancerArn: new(o.ID()), ResetCapacityReservation: new(units == nil)}
	if units != nil {
		in.MinimumLoadBalancerCapacity = &types.MinimumLoadBalancerCapacity{CapacityUnits: units}
	}
	return call(ctx, "modifying the capacity reservation", func() error {
		_, err := o.Client.ELBv2().ModifyCapacityReservation(ctx, in)
		return err
	})
}

func retag(ctx context.Context, o *resource.Operation, keys []string, values map[string]string) error {
	return o.Retag(ctx, keys, values, func() error {
		_, err := o.Client.ELBv2().RemoveTags(ctx, &elb.RemoveTagsInput{ResourceArns: []string{o.ID()}, TagKeys: keys})
		return markNotFound(err)
	}, func() error {
		_, err := o.Client.ELBv2().AddTags(ctx, &elb.AddTagsInput{ResourceArns: []string{o.ID()}, Tags: expandTags(values)})
		return markNotFound(err)
	})
}
