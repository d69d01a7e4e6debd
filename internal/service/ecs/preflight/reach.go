package preflight

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// end is one end of a connection. It has no groups or no ranges if those are not known.
type end struct {
	groups []string
	ranges []netip.Prefix
}

// endOf has ranges only if all of the subnets are known.
func (s *service) endOf(groups, subnets []string) (e end) {
	if !slices.Contains(groups, "") {
		e.groups = groups
	}
	for _, subnet := range s.subnets {
		if prefix, err := netip.ParsePrefix(aws.ToString(subnet.CidrBlock)); err == nil && slices.Contains(subnets, aws.ToString(subnet.SubnetId)) {
			e.ranges = append(e.ranges, prefix)
		}
	}
	if len(e.ranges) < len(subnets) {
		e.ranges = nil
	}
	return e
}

// mayBe reports whether a rule's peer could be this end.
func (e end) mayBe(r rule) bool {
	peer, err := netip.ParsePrefix(r.peer)
	switch {
	case r.peer == "":
		return true
	case r.kind == ec2.Group:
		return e.groups == nil || slices.Contains(e.groups, r.peer)
	case r.kind == ec2.IPv4 && err == nil:
		return e.ranges == nil || slices.ContainsFunc(e.ranges, peer.Overlaps)
	}
	return true
}

// isClosed reports whether the groups of an end are all known to have no rule for a port with the other end.
func (s *service) isClosed(rules []rule, at end, direction ec2.Direction, other end, protocol string, port int32) bool {
	unread := slices.ContainsFunc(at.groups, func(id string) bool {
		return !slices.ContainsFunc(s.securityGroups, func(g ec2types.SecurityGroup) bool {
			return aws.ToString(g.GroupId) == id && g.GroupName != nil && g.Description != nil
		})
	})
	return len(at.groups) > 0 && !unread && !slices.ContainsFunc(rules, func(r rule) bool {
		return (r.group == "" || slices.Contains(at.groups, r.group)) && (r.direction == direction || r.direction == "") && r.carries(protocol, port) && other.mayBe(r)
	})
}

// checkReach warns of security groups that let nothing from the balancer reach a container's port or its health check's.
func (s *service) checkReach() (found []finding) {
	rules, tasks := s.rulesAfter(), s.endOf(texts(s.network(), "security_groups"), texts(s.network(), "subnets"))
	for _, b := range blocks(s.after, "load_balancer") {
		g := s.targetGroupOf(b)
		port, known := number(b, "container_port")
		if g == nil || !known || g.protocol == "" || g.protocol == "GENEVE" {
			continue
		}
		from, name := end{}, "the load balancer"
		if i := slices.IndexFunc(s.balancers, func(lb balancer) bool { return slices.Contains(g.balancers, lb.arn) }); i >= 0 {
			lb := s.balancers[i]
			if from, name = s.endOf(lb.securityGroups, lb.subnets), fmt.Sprintf("the load balancer %q", lb.name); !lb.isApplication {
				from.ranges = nil // A network load balancer may keep the client's address.
			}
		}
		for _, c := range connectionsTo(g, port) {
			switch path := (block.Path{"network_configuration", 0, "security_groups"}); {
			case s.isClosed(rules, tasks, ec2.Ingress, from, c.protocol, c.port):
				found = append(found, likely(path, "The load balancer cannot reach the tasks", "%s (%s) has no rule that lets %s reach %s port %d, which %s. Add an ingress rule from the balancer's security group. %s",
					path, strings.Join(tasks.groups, ", "), name, c.protocol, c.port, c.purpose, dependsOn))
			case s.isClosed(rules, from, ec2.Egress, tasks, c.protocol, c.port):
				found = append(found, likely(block.Path{"load_balancer"}, "The load balancer cannot reach the tasks",
					"In load_balancer, the security groups of %s (%s) have no egress rule to the tasks on %s port %d, which %s. Add one. %s",
					name, strings.Join(from.groups, ", "), c.protocol, c.port, c.purpose, dependsOn))
			}
		}
	}
	return found
}

// targetGroupOf takes a reference that is unknown for the replacement of the service's only group. It is nil in doubt.
func (s *service) targetGroupOf(b block.Block) *targetGroup {
	if i := slices.IndexFunc(s.targetGroups, func(g *targetGroup) bool { return g.arn == text(b, "target_group_arn") }); i >= 0 {
		return s.targetGroups[i]
	}
	successors := slices.DeleteFunc(s.plannedTargetGroups(), func(c resource.PlannedChange) bool { return !c.Replaces || !s.wasTargetGroup(c.Prior) })
	if len(successors) != 1 || !block.IsUnknown(b["target_group_arn"]) {
		return nil
	}
	return plannedTargetGroup(successors[0])
}

type connection struct {
	protocol string
	port     int32
	purpose  string
}

func connectionsTo(g *targetGroup, port int32) []connection {
	traffic := connection{"tcp", port, "gets the traffic"}
	if g.protocol == "UDP" || g.protocol == "QUIC" {
		traffic.protocol = "udp"
	}
	check := connection{"tcp", port, "the health check uses"}
	if own, err := strconv.ParseInt(g.healthPort, 10, 32); err == nil {
		check.port = int32(own)
	}
	if g.healthPort == "" || check.protocol == traffic.protocol && check.port == traffic.port {
		return []connection{traffic}
	}
	return []connection{traffic, check}
}
