package fakeaws

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var interfaceKind = ec2Kind{"networkInterfaceSet", "networkInterfaceId", "NetworkInterfaceId", "networkInterface ID", "InvalidNetworkInterfaceID.NotFound", map[string]string{
	"network-interface-id": "networkInterfaceId", "description": "description", "status": "status", "interface-type": "interfaceType",
	"subnet-id": "subnetId", "vpc-id": "vpcId", "group-id": "groupSet.groupId", "requester-id": "requesterId", "requester-managed": "requesterManaged",
	"attachment.instance-owner-id": "attachment.instanceOwnerId", "attachment.attachment-id": "attachment.attachmentId",
}}

// A NetworkInterface holds on to its subnet and its security groups. Load balancers and
// ECS services have their own, and a test can plant others.
type NetworkInterface struct {
	Description, SubnetID string
	SecurityGroups        []string
	// Type is "interface" if empty.
	Type string
	// Requester is the AWS service or account that manages it, if any does.
	Requester string
	// AttachedBy is the owner of its attachment: an account, "amazon-aws" or "amazon-elb". It is available
	// if this is empty. Only an account's own attachment can be detached.
	AttachedBy string
	InstanceID string

	id string
}

// PlantNetworkInterface adds an interface, and returns its id and a function that removes it.
func (s *Server) PlantNetworkInterface(region string, n NetworkInterface) (id string, remove func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serial++
	n.id = fmt.Sprintf("eni-%017x", s.serial)
	planted := stored[NetworkInterface](s.region(region))
	planted[n.id] = &n
	return n.id, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(planted, n.id)
	}
}

func (n NetworkInterface) attachmentID() string { return sibling("eni-attach", n.id) }

func (n NetworkInterface) describe(r *region) Object {
	out := withoutBlanks(Object{
		"networkInterfaceId": n.id, "description": n.Description, "interfaceType": cmp.Or(n.Type, "interface"), "status": "available",
		"subnetId": n.SubnetID, "vpcId": r.subnets[n.SubnetID].vpc, "ownerId": Account,
		"requesterId": n.Requester, "requesterManaged": n.Requester != "",
		"groupSet": listOf(n.SecurityGroups, func(id string) Object { return Object{"groupId": id} }),
	})
	if n.AttachedBy != "" {
		out["status"], out["attachment"] = "in-use", withoutBlanks(Object{
			"attachmentId": n.attachmentID(), "instanceOwnerId": n.AttachedBy, "instanceId": n.InstanceID, "status": "attached",
		})
	}
	return out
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

func (lb *LoadBalancer) interfaces() (all []NetworkInterface) {
	for _, zone := range lb.Zones {
		all = append(all, NetworkInterface{
			id: "eni-" + lastSegment(lb.ARN) + zone.Name[len(zone.Name)-1:], Description: lb.interfaceDescription(),
			SubnetID: zone.SubnetID, SecurityGroups: lb.SecurityGroups, Requester: "amazon-elb", AttachedBy: lb.interfaceOwner(),
		})
	}
	return all
}

// interfaces returns one interface that stands for those of all the service's tasks.
func (s *service) interfaces(r *region) []NetworkInterface {
	settings := object(s.fields, "networkConfiguration", "awsvpcConfiguration")
	subnets := texts(settings, "subnets")
	if len(subnets) == 0 || s.status() == inactive || s.status() == active && number(s.fields, "desiredCount") == 0 {
		return nil
	}
	id := lastSegment(s.primary.id)
	return []NetworkInterface{{
		id: "eni-" + id[2:], Description: r.arn(ECS, "attachment/"+id),
		SubnetID: subnets[0], SecurityGroups: texts(settings, "securityGroups"), Requester: "578734482556", AttachedBy: "amazon-aws",
	}}
}

// pollInterfaces returns the wanted interfaces. It counts as a poll for those that are on their way out.
func (c *call) pollInterfaces(wanted func(NetworkInterface) bool) []NetworkInterface {
	var all []NetworkInterface
	for _, n := range inOrder(stored[NetworkInterface](c.region)) {
		all = append(all, *n)
	}
	for _, lb := range inOrder(c.region.loadBalancers) {
		all = append(all, lb.interfaces()...)
	}
	for description, left := range c.region.interfaces {
		if slices.ContainsFunc(left.owner.interfaces(), wanted) && countdown(&left.polls) {
			delete(c.region.interfaces, description)
		} else {
			all = append(all, left.owner.interfaces()...)
		}
	}
	for _, cl := range c.region.clusters {
		for _, s := range cl.services {
			if s.status() == draining && slices.ContainsFunc(s.interfaces(c.region), wanted) {
				s.poll(c)
			}
			all = append(all, s.interfaces(c.region)...)
		}
	}
	return where(all, wanted)
}

func describeNetworkInterfaces(c *call) (Object, error) {
	found := c.pollInterfaces(func(n NetworkInterface) bool {
		return allows(texts(c.in, "NetworkInterfaceId"), n.id) && interfaceKind.passes(c.in, n.describe(c.region))
	})
	return interfaceKind.describe(c, elements[Object](listOf(found, func(n NetworkInterface) Object { return n.describe(c.region) })))
}

func detachNetworkInterface(c *call) (Object, error) {
	id := text(c.in, "AttachmentId")
	found := c.pollInterfaces(func(n NetworkInterface) bool { return n.AttachedBy != "" && n.attachmentID() == id })
	switch {
	case len(found) == 0:
		return nil, refuse("InvalidAttachmentID.NotFound", "Interface attachment '%s' does not exist.", id)
	case strings.HasPrefix(found[0].AttachedBy, "amazon-"):
		return nil, refuse("OperationNotPermitted", "You are not allowed to manage '%s' attachments.", found[0].AttachedBy)
	}
	stored[NetworkInterface](c.region)[found[0].id].AttachedBy = ""
	return nil, nil
}

func deleteNetworkInterface(c *call) (Object, error) {
	id := text(c.in, "NetworkInterfaceId")
	switch found := c.pollInterfaces(func(n NetworkInterface) bool { return n.id == id }); {
	case len(found) == 0:
		return nil, interfaceKind.missing(id)
	case found[0].AttachedBy != "":
		return nil, refuse("InvalidNetworkInterface.InUse", "Interface: [%s] in use.", id)
	}
	delete(stored[NetworkInterface](c.region), id)
	return nil, nil
}
