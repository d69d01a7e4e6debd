package fakeaws

import (
	"cmp"
	"slices"
)

// A Zone is a load balancer's presence in one subnet.
type Zone struct {
	Name, SubnetID, OutpostID                     string
	AllocationID, PrivateIPv4Address, IPv6Address string
	SourceNATIPv6Prefix                           string
}

func (z Zone) describe() Object {
	out := Object{"ZoneName": z.Name, "SubnetId": z.SubnetID, "OutpostId": z.OutpostID}
	address := withoutBlanks(Object{"AllocationId": z.AllocationID, "PrivateIPv4Address": z.PrivateIPv4Address})
	addresses := []any{}
	for _, entry := range []Object{address, withoutBlanks(Object{"IPv6Address": z.IPv6Address})} { // the IPv6 address is an entry of its own
		if len(entry) > 0 {
			addresses = append(addresses, entry)
		}
	}
	out["LoadBalancerAddresses"] = addresses
	if z.SourceNATIPv6Prefix != "" {
		out["SourceNatIpv6Prefixes"] = []any{z.SourceNATIPv6Prefix}
	}
	return withoutBlanks(out)
}

// zones reads the request's subnets or mappings, and returns them in the order of their zones.
func (c *call) zones(lb *LoadBalancer) (zones []Zone, vpc string, err error) {
	ids, mappings := texts(c.in, "Subnets"), objects(c.in, "SubnetMappings")
	if (len(ids) == 0) == (len(mappings) == 0) {
		return nil, "", invalidELB("You must specify either subnets or subnet mappings, but not both")
	}
	for _, id := range ids {
		mappings = append(mappings, Object{"SubnetId": id})
	}

	vpc = lb.VPC
	for _, mapping := range mappings {
		found, err := c.subnet(text(mapping, "SubnetId"))
		if err != nil {
			return nil, "", err
		}
		zone := Zone{
			Name:                found.zone,
			OutpostID:           found.outpost,
			SubnetID:            text(mapping, "SubnetId"),
			AllocationID:        text(mapping, "AllocationId"),
			PrivateIPv4Address:  text(mapping, "PrivateIPv4Address"),
			IPv6Address:         text(mapping, "IPv6Address"),
			SourceNATIPv6Prefix: text(mapping, "SourceNatIpv6Prefix"),
		}
		switch vpc = cmp.Or(vpc, found.vpc); {
		case vpc != found.vpc:
			return nil, "", misconfigured("All subnets must belong to the same VPC")
		case slices.ContainsFunc(zones, func(other Zone) bool { return other.Name == zone.Name }):
			return nil, "", misconfigured("A load balancer cannot be attached to multiple subnets in the same Availability Zone")
		case lb.Type == application && zone.AllocationID != "":
			return nil, "", invalidELB("Elastic IPs are not supported for load balancers with type 'application'")
		}
		zones = append(zones, zone)
	}
	// A Local Zone's name is longer than its region's and one letter.
	if only := zones[0]; lb.Type == application && len(zones) == 1 && only.OutpostID == "" && len(only.Name) <= len(c.Region)+1 {
		return nil, "", invalidELB("At least two subnets in two different Availability Zones must be specified")
	}
	slices.SortFunc(zones, func(a, b Zone) int { return cmp.Compare(a.Name, b.Name) })
	return zones, vpc, nil
}

func (c *call) subnet(id string) (subnet, error) {
	if found, ok := c.region.subnets[id]; ok {
		return found, nil
	}
	if c.settings.Fallback != "" {
		return c.fallbackSubnet(id)
	}
	return subnet{}, refuse("SubnetNotFound", "The subnet ID '%s' is not valid", id)
}

func setSubnets(c *call, lb *LoadBalancer) (Object, error) {
	addressType := cmp.Or(text(c.in, "IpAddressType"), lb.IPAddressType)
	zones, _, err := c.zones(lb)
	if err := cmp.Or(err, checkIPAddressType(lb, addressType)); err != nil {
		return nil, err
	}
	if lb.Type == network {
		if err := keepAddresses(lb.Zones, zones); err != nil {
			return nil, err
		}
	}
	for _, zone := range lb.Zones {
		if lb.Type == gateway && !slices.Contains(zones, zone) {
			return nil, invalidELB("Subnet removal is not supported for Gateway Load Balancers. You must specify all existing subnets along with any new ones")
		}
	}
	lb.Zones, lb.IPAddressType = zones, addressType
	lb.IPv6SourceNATPrefix = cmp.Or(text(c.in, "EnablePrefixForIpv6SourceNat"), lb.IPv6SourceNATPrefix)
	return pick(lb.describe(), "AvailabilityZones", "IpAddressType", "EnablePrefixForIpv6SourceNat"), nil
}

// keepAddresses holds a network load balancer to the subnet and the addresses that it has in each zone that stays.
func keepAddresses(before, after []Zone) error {
	for i, next := range after {
		for _, old := range before {
			differs := func(was, is string) bool { return is != "" && is != was }
			switch {
			case old.Name != next.Name:
			case old.SubnetID != next.SubnetID, differs(old.AllocationID, next.AllocationID), differs(old.PrivateIPv4Address, next.PrivateIPv4Address),
				old.IPv6Address != "" && differs(old.IPv6Address, next.IPv6Address):
				return misconfigured("You cannot change the subnet or the addresses of the enabled Availability Zone %s", old.Name)
			default:
				after[i], after[i].IPv6Address = old, cmp.Or(old.IPv6Address, next.IPv6Address)
			}
		}
	}
	return nil
}

func (c *call) checkSecurityGroups(lb *LoadBalancer, ids []string) error {
	if lb.Type == gateway && len(ids) > 0 {
		return misconfigured("Security groups are not supported for load balancers with type 'gateway'")
	}
	for _, id := range ids {
		if stored[securityGroup](c.region)[id] == nil && c.settings.Fallback == "" {
			return refuse("InvalidSecurityGroup", "Security group '%s' does not exist", id)
		}
	}
	return nil
}

func setSecurityGroups(c *call, lb *LoadBalancer) (Object, error) {
	const privateLink = "EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic"
	ids := texts(c.in, "SecurityGroups")
	switch err := c.checkSecurityGroups(lb, ids); {
	case err != nil:
		return nil, err
	case len(lb.SecurityGroups) == 0:
		return nil, misconfigured("You cannot set security groups on a load balancer that was created without any")
	case len(ids) == 0:
		return nil, invalidELB("At least one security group must be specified")
	case c.in[privateLink] != nil && lb.Type != network:
		return nil, misconfigured("%s is only supported for Network Load Balancers", privateLink)
	}
	lb.SecurityGroups = ids
	lb.PrivateLinkInboundRules = cmp.Or(text(c.in, privateLink), lb.PrivateLinkInboundRules)
	return withoutBlanks(Object{"SecurityGroupIds": listOf(ids, itself), privateLink: lb.PrivateLinkInboundRules}), nil
}

func checkIPAddressType(lb *LoadBalancer, kind string) error {
	if kind == "ipv4" || kind == "dualstack" || kind == "dualstack-without-public-ipv4" && lb.Type == application {
		return nil
	}
	return invalidELB("The IP address type '%s' is not valid for load balancers with type '%s'", kind, lb.Type)
}

func setIPAddressType(c *call, lb *LoadBalancer) (Object, error) {
	kind := text(c.in, "IpAddressType")
	if err := checkIPAddressType(lb, kind); err != nil {
		return nil, err
	}
	lb.IPAddressType = kind
	return Object{"IpAddressType": kind}, nil
}

func modifyIPPools(c *call, lb *LoadBalancer) (Object, error) {
	pool, remove := text(c.in, "IpamPools", "Ipv4IpamPoolId"), slices.Contains(texts(c.in, "RemoveIpamPools"), "ipv4")
	switch {
	case lb.Type != application:
		return nil, misconfigured("IPAM pools are only supported for Application Load Balancers")
	case remove == (pool != ""):
		return nil, invalidELB("Either IpamPools or RemoveIpamPools must be specified")
	}
	lb.IPAMPool = pool
	return pick(lb.describe(), "IpamPools"), nil
}
