package fakeaws

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

var (
	vpcKind = ec2Kind{"vpcSet", "vpcId", "VpcId", "vpc ID", "InvalidVpcID.NotFound", map[string]string{
		"vpc-id": "vpcId", "cidr": "cidrBlock", "cidr-block": "cidrBlock", "cidrBlock": "cidrBlock", "state": "state", "owner-id": "ownerId",
		"is-default": "isDefault", "isDefault": "isDefault", "dhcp-options-id": "dhcpOptionsId",
		"cidr-block-association.cidr-block":           "cidrBlockAssociationSet.cidrBlock",
		"ipv6-cidr-block-association.ipv6-cidr-block": "ipv6CidrBlockAssociationSet.ipv6CidrBlock",
	}}
	subnetKind = ec2Kind{"subnetSet", "subnetId", "SubnetId", "subnet ID", "InvalidSubnetID.NotFound", map[string]string{
		"subnet-id": "subnetId", "subnet-arn": "subnetArn", "vpc-id": "vpcId", "state": "state", "owner-id": "ownerId",
		"cidr": "cidrBlock", "cidr-block": "cidrBlock", "cidrBlock": "cidrBlock", "outpost-arn": "outpostArn",
		"availability-zone": "availabilityZone", "availabilityZone": "availabilityZone",
		"availability-zone-id": "availabilityZoneId", "availabilityZoneId": "availabilityZoneId",
		"default-for-az": "defaultForAz", "defaultForAz": "defaultForAz", "map-public-ip-on-launch": "mapPublicIpOnLaunch",
		"ipv6-cidr-block-association.ipv6-cidr-block": "ipv6CidrBlockAssociationSet.ipv6CidrBlock",
	}}
	routeTableKind = ec2Kind{"routeTableSet", "routeTableId", "RouteTableId", "routeTable ID", "InvalidRouteTableID.NotFound", map[string]string{
		"route-table-id": "routeTableId", "vpc-id": "vpcId", "association.main": "associationSet.main", "association.subnet-id": "associationSet.subnetId",
	}}
	gatewayKind = ec2Kind{"internetGatewaySet", "internetGatewayId", "InternetGatewayId", "internetGateway ID", "InvalidInternetGatewayID.NotFound", map[string]string{
		"internet-gateway-id": "internetGatewayId", "attachment.vpc-id": "attachmentSet.vpcId",
	}}
)

type vpc struct {
	id, block, ipv6Block string
	tags                 map[string]string
}

type subnet struct {
	vpc, zone, outpost string
	fields             Object
	tags               map[string]string
}

type internetGateway struct {
	id, vpc string
	tags    map[string]string
}

// sibling is the id of something that comes with a VPC or a subnet.
func sibling(prefix, id string) string { return prefix + id[strings.IndexByte(id, '-'):] }

func defaultSecurityGroup(vpc string) string { return sibling("sg", vpc) }

func inUse(noun, id string) error {
	return refuse("DependencyViolation", "The %s '%s' has dependencies and cannot be deleted.", noun, id)
}

// vpc finds the request's VPC. The account has no default one.
func (c *call) vpc() (*vpc, error) {
	id := text(c.in, "VpcId")
	if id == "" {
		return nil, refuse("VPCIdNotSpecified", "No default VPC for this user")
	}
	if v := stored[vpc](c.region)[id]; v != nil {
		return v, nil
	}
	return nil, vpcKind.missing(id)
}

func createVPC(c *call) (Object, error) {
	tags, err := c.initialEC2Tags("vpc")
	if err != nil {
		return nil, err
	}
	v := &vpc{id: "vpc-" + c.newID(17), block: text(c.in, "CidrBlock"), tags: tags}
	if c.in["AmazonProvidedIpv6CidrBlock"] == "true" {
		v.ipv6Block = "2001:db8::/56"
	}
	stored[vpc](c.region)[v.id] = v
	g := c.addSecurityGroup(v, defaultSecurityGroup(v.id), "default", "default VPC security group", map[string]string{})
	g.rules = append(g.rules, c.newGroupRule(permission{protocol: everyProtocol, from: -1, to: -1, kind: groupSource, source: g.id}))
	return Object{"vpc": v.describe()}, nil
}

func (v *vpc) describe() Object {
	associated := Object{"state": "associated"}
	out := Object{
		"vpcId": v.id, "cidrBlock": v.block, "state": "available", "ownerId": Account, "isDefault": false,
		"instanceTenancy": "default", "dhcpOptionsId": sibling("dopt", v.id),
		"cidrBlockAssociationSet": []any{Object{"associationId": sibling("vpc-cidr-assoc", v.id), "cidrBlock": v.block, "cidrBlockState": associated}},
	}
	if v.ipv6Block != "" {
		out["ipv6CidrBlockAssociationSet"] = []any{Object{
			"associationId": sibling("vpc-cidr-assoc", v.id) + "6", "ipv6CidrBlock": v.ipv6Block, "ipv6CidrBlockState": associated, "ipv6Pool": "Amazon",
		}}
	}
	return withTagSet(out, v.tags)
}

// described applies a describe function to a map's values, in the order of their keys.
func described[T any](m map[string]T, describe func(T) Object) []Object {
	return elements[Object](listOf(inOrder(m), describe))
}

func describeVPCs(c *call) (Object, error) {
	return vpcKind.describe(c, described(stored[vpc](c.region), (*vpc).describe))
}

func describeVPCAttribute(c *call, v *vpc) (Object, error) {
	name := text(c.in, "Attribute")
	value, known := map[string]bool{"enableDnsSupport": true, "enableDnsHostnames": false, "enableNetworkAddressUsageMetrics": false}[name]
	if !known {
		return nil, invalidEC2("Value (%s) for parameter attribute is invalid.", name)
	}
	return Object{"vpcId": v.id, name: Object{"value": value}}, nil
}

// describeRouteTables knows only each VPC's main table.
func describeRouteTables(c *call) (Object, error) {
	return routeTableKind.describe(c, described(stored[vpc](c.region), func(v *vpc) Object {
		id := sibling("rtb", v.id)
		return Object{
			"routeTableId": id, "vpcId": v.id, "ownerId": Account,
			"routeSet": []any{Object{"destinationCidrBlock": v.block, "gatewayId": "local", "state": "active", "origin": "CreateRouteTable"}},
			"associationSet": []any{Object{
				"routeTableAssociationId": sibling("rtbassoc", v.id), "routeTableId": id, "main": true, "associationState": Object{"state": "associated"},
			}},
		}
	}))
}

func deleteVPC(c *call, v *vpc) (Object, error) {
	groups := stored[securityGroup](c.region)
	if c.region.hasInternetGateway(v.id) ||
		slices.ContainsFunc(inOrder(c.region.subnets), func(s subnet) bool { return s.vpc == v.id }) ||
		slices.ContainsFunc(inOrder(groups), func(g *securityGroup) bool { return g.vpc == v.id && g.name != "default" }) {
		return nil, inUse("vpc", v.id)
	}
	delete(groups, defaultSecurityGroup(v.id))
	delete(stored[vpc](c.region), v.id)
	return nil, nil
}

func createSubnet(c *call, v *vpc) (Object, error) {
	tags, err := c.initialEC2Tags("subnet")
	if err != nil {
		return nil, err
	}
	block, err := netip.ParsePrefix(text(c.in, "CidrBlock"))
	if err != nil {
		return nil, invalidEC2("Value (%s) for parameter cidrBlock is invalid.", text(c.in, "CidrBlock"))
	}
	id, zone := "subnet-"+c.newID(17), cmp.Or(text(c.in, "AvailabilityZone"), c.Region+"a")
	s := subnet{v.id, zone, lastSegment(text(c.in, "OutpostArn")), withoutBlanks(Object{
		"subnetId": id, "subnetArn": c.region.arn(EC2, "subnet/"+id), "vpcId": v.id, "ownerId": Account, "state": "available",
		"availabilityZone": zone, "availabilityZoneId": fmt.Sprint("fake1-az", zone[len(zone)-1]-'a'+1), "outpostArn": text(c.in, "OutpostArn"),
		"cidrBlock": block.Masked().String(), "availableIpAddressCount": 1<<max(0, 32-block.Bits()) - 5,
		"defaultForAz": false, "mapPublicIpOnLaunch": false, "mapCustomerOwnedIpOnLaunch": false,
		"assignIpv6AddressOnCreation": false, "enableDns64": false, "ipv6Native": false,
		"privateDnsNameOptionsOnLaunch": Object{
			"hostnameType": "ip-name", "enableResourceNameDnsARecord": false, "enableResourceNameDnsAAAARecord": false,
		},
	}), tags}
	if ipv6 := text(c.in, "Ipv6CidrBlock"); ipv6 != "" {
		s.fields["ipv6CidrBlockAssociationSet"] = []any{Object{
			"associationId": sibling("subnet-cidr-assoc", id), "ipv6CidrBlock": ipv6, "ipv6CidrBlockState": Object{"state": "associated"},
		}}
	}
	c.region.subnets[id] = s
	return Object{"subnet": s.describe()}, nil
}

func (s subnet) describe() Object { return withTagSet(s.fields, s.tags) }

func describeSubnets(c *call) (Object, error) {
	return subnetKind.describe(c, described(c.region.subnets, subnet.describe))
}

func deleteSubnet(c *call) (Object, error) {
	id := text(c.in, "SubnetId")
	if _, ok := c.region.subnets[id]; !ok {
		return nil, subnetKind.missing(id)
	}
	if len(c.pollInterfaces(func(n NetworkInterface) bool { return n.SubnetID == id })) > 0 {
		return nil, inUse("subnet", id)
	}
	delete(c.region.subnets, id)
	return nil, nil
}

func (r *region) hasInternetGateway(vpc string) bool {
	return slices.ContainsFunc(inOrder(stored[internetGateway](r)), func(g *internetGateway) bool { return g.vpc == vpc })
}

func (c *call) internetGateway() (*internetGateway, error) {
	id := text(c.in, "InternetGatewayId")
	if g := stored[internetGateway](c.region)[id]; g != nil {
		return g, nil
	}
	return nil, gatewayKind.missing(id)
}

func (g *internetGateway) describe() Object {
	out := Object{"internetGatewayId": g.id, "ownerId": Account, "attachmentSet": []any{}}
	if g.vpc != "" {
		out["attachmentSet"] = []any{Object{"vpcId": g.vpc, "state": "available"}}
	}
	return withTagSet(out, g.tags)
}

func createInternetGateway(c *call) (Object, error) {
	tags, err := c.initialEC2Tags("internet-gateway")
	if err != nil {
		return nil, err
	}
	g := &internetGateway{id: "igw-" + c.newID(17), tags: tags}
	stored[internetGateway](c.region)[g.id] = g
	return Object{"internetGateway": g.describe()}, nil
}

func describeInternetGateways(c *call) (Object, error) {
	return gatewayKind.describe(c, described(stored[internetGateway](c.region), (*internetGateway).describe))
}

func attachInternetGateway(c *call, g *internetGateway) (Object, error) {
	v, err := c.vpc()
	if err != nil {
		return nil, err
	}
	if g.vpc != "" || c.region.hasInternetGateway(v.id) {
		return nil, refuse("Resource.AlreadyAssociated", "resource %s or network %s is already attached", g.id, v.id)
	}
	g.vpc = v.id
	return nil, nil
}

func detachInternetGateway(c *call, g *internetGateway) (Object, error) {
	if g.vpc != c.in["VpcId"] {
		return nil, refuse("Gateway.NotAttached", "resource %s is not attached to network %s", g.id, c.in["VpcId"])
	}
	for _, lb := range c.region.loadBalancers {
		if lb.VPC == g.vpc && lb.Scheme == "internet-facing" {
			return nil, refuse("DependencyViolation", "Network %s has some mapped public address(es).", g.vpc)
		}
	}
	g.vpc = ""
	return nil, nil
}

func deleteInternetGateway(c *call, g *internetGateway) (Object, error) {
	if g.vpc != "" {
		return nil, inUse("internetGateway", g.id)
	}
	delete(stored[internetGateway](c.region), g.id)
	return nil, nil
}
