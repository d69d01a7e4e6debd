package fakeaws

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

var ec2Handlers = map[string]handler{
	"CreateVpc":                 createVPC,
	"CreateSubnet":              createSubnet,
	"CreateSecurityGroup":       createSecurityGroup,
	"DescribeNetworkInterfaces": describeNetworkInterfaces,
}

type subnet struct{ vpc, zone, outpost string }

func defaultSecurityGroup(vpc string) string { return "sg-" + strings.TrimPrefix(vpc, "vpc-") }

func createVPC(c *call) (Object, error) {
	id := "vpc-" + c.newID(17)
	c.region.vpcs[id], c.region.securityGroups[defaultSecurityGroup(id)] = true, true
	return Object{"vpc": Object{"vpcId": id, "cidrBlock": text(c.in, "CidrBlock"), "state": "available"}}, nil
}

func (c *call) vpc() (string, error) {
	id := text(c.in, "VpcId")
	if !c.region.vpcs[id] {
		return "", refuse("InvalidVpcID.NotFound", "The vpc ID '%s' does not exist", id)
	}
	return id, nil
}

func createSubnet(c *call) (Object, error) {
	vpc, err := c.vpc()
	if err != nil {
		return nil, err
	}
	id, zone := "subnet-"+c.newID(17), cmp.Or(text(c.in, "AvailabilityZone"), c.Region+"a")
	c.region.subnets[id] = subnet{vpc, zone, lastSegment(text(c.in, "OutpostArn"))}
	return Object{"subnet": Object{
		"subnetId": id, "vpcId": vpc, "availabilityZone": zone, "cidrBlock": text(c.in, "CidrBlock"), "state": "available",
	}}, nil
}

func createSecurityGroup(c *call) (Object, error) {
	if _, err := c.vpc(); err != nil {
		return nil, err
	}
	id := "sg-" + c.newID(17)
	c.region.securityGroups[id] = true
	return Object{"groupId": id}, nil
}

// lingeringInterfaces are those of a deleted load balancer.
type lingeringInterfaces struct {
	owner *LoadBalancer
	polls int
}

func (lb *LoadBalancer) interfaceDescription() string {
	_, suffix, _ := strings.Cut(lb.ARN, ":loadbalancer/")
	return "ELB " + suffix
}

// interfaceOwner is the attachment.instance-owner-id of the load balancer's interfaces.
func (lb *LoadBalancer) interfaceOwner() string {
	if lb.Type == application {
		return "amazon-elb"
	}
	return "amazon-aws"
}

func filter(in Object, name string) []string {
	for _, f := range objects(in, "Filter") {
		if f["Name"] == name {
			return texts(f, "Value")
		}
	}
	return nil
}

func passes(in Object, name, value string) bool {
	patterns := filter(in, name)
	return patterns == nil || slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, value)
		return matched
	})
}

// describeNetworkInterfaces knows only the interfaces of load balancers.
func describeNetworkInterfaces(c *call) (Object, error) {
	wanted := func(lb *LoadBalancer) bool {
		return passes(c.in, "description", lb.interfaceDescription()) &&
			passes(c.in, "attachment.instance-owner-id", lb.interfaceOwner())
	}
	found := []any{}
	for _, arn := range sortedKeys(c.region.loadBalancers) {
		if lb := c.region.loadBalancers[arn]; wanted(lb) {
			found = append(found, lb.interfaces()...)
		}
	}
	for _, description := range sortedKeys(c.region.interfaces) {
		switch left := c.region.interfaces[description]; {
		case !wanted(left.owner):
		case countdown(&left.polls):
			delete(c.region.interfaces, description)
		default:
			found = append(found, left.owner.interfaces()...)
		}
	}
	return Object{"networkInterfaceSet": found}, nil
}

func (lb *LoadBalancer) interfaces() []any {
	return listOf(lb.Zones, func(zone Zone) Object {
		id := lastSegment(lb.ARN) + zone.Name[len(zone.Name)-1:]
		return Object{
			"networkInterfaceId": "eni-" + id, "description": lb.interfaceDescription(), "status": "in-use",
			"subnetId": zone.SubnetID, "vpcId": lb.VPC, "requesterManaged": true,
			"attachment": Object{"attachmentId": "eni-attach-" + id, "instanceOwnerId": lb.interfaceOwner(), "status": "attached"},
		}
	})
}

func ec2NotFound(*call) (Object, error) { return Object{"networkInterfaceSet": []any{}}, nil }

func ec2Contents(r *region, all Snapshot) {
	for id := range r.securityGroups {
		all.add("ec2/security-group", id, Object{})
	}
}
