package fakeaws

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The types of load balancer.
const (
	application = "application"
	network     = "network"
	gateway     = "gateway"
)

var (
	arnTypes         = map[string]string{application: "app", network: "net", gateway: "gwy"}
	loadBalancerName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9-]{0,30}[A-Za-z0-9])?$`)

	errNoLoadBalancer = refuse("LoadBalancerNotFound", "One or more load balancers not found")
)

// A LoadBalancer is everything that ELB holds about one.
type LoadBalancer struct {
	ARN, Name, Type, Scheme string
	DNSName, VPC            string
	State, StateReason      string
	Created                 time.Time

	Zones                 []Zone
	SecurityGroups        []string
	IPAddressType         string
	CustomerOwnedIPv4Pool string
	IPAMPool              string
	// PrivateLinkInboundRules is "on", "off", or empty until it is first set.
	PrivateLinkInboundRules string
	IPv6SourceNATPrefix     string
	CapacityUnits           int

	Attributes map[string]string
	Tags       map[string]string

	provisioningPolls, capacityPolls int
}

// loadBalancers finds all of a batch or none.
func (c *call) loadBalancers(arns []string) ([]*LoadBalancer, error) {
	if len(arns) < 1 || len(arns) > 20 {
		return nil, invalidELB("Between 1 and 20 load balancers must be specified")
	}
	found := make([]*LoadBalancer, len(arns))
	for i, arn := range arns {
		if !strings.HasPrefix(arn, c.region.arn(ELB, "loadbalancer/")) {
			return nil, invalidELB("'%s' is not a valid load balancer ARN", arn)
		}
		if found[i] = c.region.loadBalancers[arn]; found[i] == nil {
			return nil, errNoLoadBalancer
		}
	}
	return found, nil
}

func (r *region) loadBalancerNamed(name string) *LoadBalancer {
	for _, lb := range r.loadBalancers {
		if lb.Name == name {
			return lb
		}
	}
	return nil
}

func createLoadBalancer(c *call) (Object, error) {
	lb, err := c.newLoadBalancer()
	if err != nil {
		return nil, err
	}
	if namesake := c.region.loadBalancerNamed(lb.Name); namesake != nil {
		if !reflect.DeepEqual(lb.creationSettings(), namesake.creationSettings()) {
			return nil, refuse("DuplicateLoadBalancerName", "A load balancer with the same name '%s' exists, but with different settings", lb.Name)
		}
		return Object{"LoadBalancers": []any{namesake.describe()}}, nil
	}
	id := c.newID(16)
	lb.ARN = c.region.arn(ELB, "loadbalancer/"+arnTypes[lb.Type]+"/"+lb.Name+"/"+id)
	lb.DNSName = lb.Name + "-" + id + "." + c.Region + ".elb.amazonaws.com"
	if lb.Scheme == "internal" {
		lb.DNSName = "internal-" + lb.DNSName
	}
	c.region.loadBalancers[lb.ARN] = lb
	return Object{"LoadBalancers": []any{lb.describe()}}, nil
}

func (c *call) newLoadBalancer() (*LoadBalancer, error) {
	lb := &LoadBalancer{
		Name:                  text(c.in, "Name"),
		Type:                  cmp.Or(text(c.in, "Type"), application),
		Scheme:                text(c.in, "Scheme"),
		State:                 "provisioning",
		Created:               c.now(),
		SecurityGroups:        texts(c.in, "SecurityGroups"),
		IPAddressType:         cmp.Or(text(c.in, "IpAddressType"), "ipv4"),
		CustomerOwnedIPv4Pool: text(c.in, "CustomerOwnedIpv4Pool"),
		IPAMPool:              text(c.in, "IpamPools", "Ipv4IpamPoolId"),
		IPv6SourceNATPrefix:   text(c.in, "EnablePrefixForIpv6SourceNat"),
		Tags:                  map[string]string{},
		provisioningPolls:     c.settings.ProvisioningPolls,
	}
	switch {
	case !loadBalancerName.MatchString(lb.Name) || strings.HasPrefix(lb.Name, "internal-"):
		return nil, invalidELB("The load balancer name '%s' is not valid", lb.Name)
	case arnTypes[lb.Type] == "":
		return nil, invalidELB("The load balancer type '%s' is not valid", lb.Type)
	case lb.Type == gateway && lb.Scheme != "":
		return nil, invalidELB("A scheme cannot be specified for Gateway Load Balancers")
	case lb.Type != application && lb.CustomerOwnedIPv4Pool+lb.IPAMPool != "":
		return nil, misconfigured("Address pools are only supported for Application Load Balancers")
	case c.in["Tags"] != nil && c.settings.RefuseTaggedCreates:
		return nil, invalidELB("Tagging on create is not supported in this partition")
	}
	if lb.Type != gateway {
		lb.Scheme = cmp.Or(lb.Scheme, "internet-facing")
	}
	lb.Attributes = defaultAttributes(lb)

	var err error
	lb.Zones, lb.VPC, err = c.zones(lb)
	if err := cmp.Or(err, c.checkSecurityGroups(lb, lb.SecurityGroups), checkIPAddressType(lb, lb.IPAddressType), c.tagELB(lb.Tags)); err != nil {
		return nil, err
	}
	if lb.Scheme == "internet-facing" && c.settings.Fallback == "" && !c.region.hasInternetGateway(lb.VPC) {
		return nil, refuse("InvalidSubnet", "VPC %s has no internet gateway", lb.VPC)
	}
	if lb.Type == application && len(lb.SecurityGroups) == 0 {
		lb.SecurityGroups = []string{defaultSecurityGroup(lb.VPC)}
	}
	return lb, nil
}

// creationSettings are what must be the same for a second create to succeed.
func (lb *LoadBalancer) creationSettings() []any {
	return []any{lb.Type, lb.Scheme, lb.IPAddressType, lb.CustomerOwnedIPv4Pool, lb.IPAMPool, lb.Zones, slices.Sorted(slices.Values(lb.SecurityGroups))}
}

func deleteLoadBalancer(c *call) (Object, error) {
	lb := c.region.loadBalancers[text(c.in, "LoadBalancerArn")]
	if lb == nil {
		return nil, nil
	}
	if lb.Attributes["deletion_protection.enabled"] == "true" {
		return nil, refuse("OperationNotPermitted", "Load balancer '%s' cannot be deleted because deletion protection is enabled", lb.ARN)
	}
	maps.DeleteFunc(stored[listener](c.region), func(_ string, l *listener) bool { return l.balancer == lb })
	delete(c.region.loadBalancers, lb.ARN)
	c.region.interfaces[lb.interfaceDescription()] = &lingeringInterfaces{lb, c.settings.InterfacePolls}
	return nil, nil
}

func describeLoadBalancers(c *call) (Object, error) {
	arns, names := texts(c.in, "LoadBalancerArns"), texts(c.in, "Names")
	if len(arns) > 0 && len(names) > 0 {
		return nil, invalidELB("Load balancer names and load balancer ARNs cannot be specified at the same time")
	}
	for _, name := range names {
		lb := c.region.loadBalancerNamed(name)
		if lb == nil {
			return nil, errNoLoadBalancer
		}
		arns = append(arns, lb.ARN)
	}

	var next string
	if len(arns) == 0 {
		size, ok := pageSize(c.in, "PageSize", 400, 400)
		if !ok {
			return nil, invalidELB("PageSize must be between 1 and 400")
		}
		arns, next = c.page(sortedKeys(c.region.loadBalancers), text(c.in, "Marker"), size)
	} else if _, err := c.loadBalancers(arns); err != nil {
		return nil, err
	}
	return withoutBlanks(Object{"NextMarker": next, "LoadBalancers": listOf(arns, func(arn string) Object {
		lb := c.region.loadBalancers[arn]
		if lb.State == "provisioning" && countdown(&lb.provisioningPolls) {
			lb.State, lb.StateReason = cmp.Or(c.settings.ProvisionedState, "active"), c.settings.ProvisionedReason
		}
		return lb.describe()
	})}), nil
}

func (lb *LoadBalancer) describe() Object {
	out := Object{
		"LoadBalancerArn":              lb.ARN,
		"LoadBalancerName":             lb.Name,
		"Type":                         lb.Type,
		"Scheme":                       lb.Scheme,
		"VpcId":                        lb.VPC,
		"CreatedTime":                  lb.Created,
		"State":                        withoutBlanks(Object{"Code": lb.State, "Reason": lb.StateReason}),
		"AvailabilityZones":            listOf(lb.Zones, Zone.describe),
		"IpAddressType":                lb.IPAddressType,
		"CustomerOwnedIpv4Pool":        lb.CustomerOwnedIPv4Pool,
		"EnablePrefixForIpv6SourceNat": lb.IPv6SourceNATPrefix,

		"EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic": lb.PrivateLinkInboundRules,
	}
	if lb.Type != gateway {
		out["DNSName"], out["CanonicalHostedZoneId"] = lb.DNSName, "Z35SXDOTRQ7X7K"
	}
	if len(lb.SecurityGroups) > 0 {
		out["SecurityGroups"] = listOf(lb.SecurityGroups, itself)
	}
	if lb.IPAMPool != "" {
		out["IpamPools"] = Object{"Ipv4IpamPoolId": lb.IPAMPool}
	}
	return withoutBlanks(out)
}

var errNoGatewayCapacity = invalidELB("Capacity reservation is not supported for Gateway Load Balancers")

func describeCapacity(_ *call, lb *LoadBalancer) (Object, error) {
	if lb.Type == gateway {
		return nil, errNoGatewayCapacity
	}
	if countdown(&lb.capacityPolls) {
		return lb.capacity("provisioned"), nil
	}
	return lb.capacity("pending"), nil
}

func modifyCapacity(c *call, lb *LoadBalancer) (Object, error) {
	units, reset := number(object(c.in, "MinimumLoadBalancerCapacity"), "CapacityUnits"), c.in["ResetCapacityReservation"] == "true"
	switch {
	case lb.Type == gateway:
		return nil, errNoGatewayCapacity
	case reset == (units > 0):
		return nil, invalidELB("Either a minimum capacity or a reset must be specified")
	}
	lb.CapacityUnits, lb.capacityPolls = units, c.settings.CapacityPolls
	return lb.capacity("pending"), nil
}

func (lb *LoadBalancer) capacity(state string) Object {
	out := Object{"DecreaseRequestsRemaining": 2, "CapacityReservationState": []any{}}
	if lb.CapacityUnits > 0 {
		out["MinimumLoadBalancerCapacity"] = Object{"CapacityUnits": lb.CapacityUnits}
		out["CapacityReservationState"] = listOf(lb.Zones, func(zone Zone) Object {
			return Object{"AvailabilityZone": zone.Name, "State": Object{"Code": state}, "EffectiveCapacityUnits": lb.CapacityUnits / len(lb.Zones)}
		})
	}
	return out
}

func (c *call) loadBalancer() (*LoadBalancer, error) {
	found, err := c.loadBalancers([]string{text(c.in, "LoadBalancerArn")})
	if err != nil {
		return nil, err
	}
	return found[0], nil
}
