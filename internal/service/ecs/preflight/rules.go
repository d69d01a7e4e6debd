package preflight

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// rule is one peer of a security group's rule. A group, protocol or peer that is not known is "", and stands for any.
type rule struct {
	group     string
	direction ec2.Direction
	protocol  string
	from, to  int32
	kind      ec2.PeerKind
	peer      string
}

func newRule(group string, direction ec2.Direction, protocol string, from, to int32) rule {
	if !ec2.HasPorts(protocol) {
		from, to = 0, math.MaxUint16
	}
	return rule{group: group, direction: direction, protocol: ec2.Protocol(protocol), from: from, to: to}
}

func (r rule) with(kind ec2.PeerKind, peer string) rule {
	r.kind, r.peer = kind, kind.Peer(peer)
	return r
}

func (r rule) carries(protocol string, port int32) bool {
	return slices.Contains([]string{"", ec2.AllProtocols, protocol}, r.protocol) && r.from <= port && port <= r.to
}

func heldRules(g ec2types.SecurityGroup) (rules []rule) {
	for direction, permissions := range map[ec2.Direction][]ec2types.IpPermission{ec2.Ingress: g.IpPermissions, ec2.Egress: g.IpPermissionsEgress} {
		for _, p := range permissions {
			r := newRule(aws.ToString(g.GroupId), direction, aws.ToString(p.IpProtocol), aws.ToInt32(p.FromPort), aws.ToInt32(p.ToPort))
			rules = slices.Concat(rules,
				block.Convert(p.IpRanges, func(peer ec2types.IpRange) rule { return r.with(ec2.IPv4, aws.ToString(peer.CidrIp)) }),
				block.Convert(p.Ipv6Ranges, func(peer ec2types.Ipv6Range) rule { return r.with(ec2.IPv6, aws.ToString(peer.CidrIpv6)) }),
				block.Convert(p.PrefixListIds, func(peer ec2types.PrefixListId) rule { return r.with(ec2.PrefixList, aws.ToString(peer.PrefixListId)) }),
				block.Convert(p.UserIdGroupPairs, func(peer ec2types.UserIdGroupPair) rule { return r.with(ec2.Group, aws.ToString(peer.GroupId)) }))
		}
	}
	return rules
}

// peerArguments are the arguments in which the types that manage rules name each kind of peer.
var peerArguments = map[ec2.PeerKind][]string{
	ec2.IPv4:       {"cidr_ipv4", "cidr_blocks"},
	ec2.IPv6:       {"cidr_ipv6", "ipv6_cidr_blocks"},
	ec2.PrefixList: {"prefix_list_id", "prefix_list_ids"},
	ec2.Group:      {"referenced_security_group_id", "source_security_group_id", "security_groups"},
}

// writtenRules reads a rule resource or an inline block.
func writtenRules(group string, direction ec2.Direction, b block.Block) (rules []rule) {
	from, fromKnown := number(b, "from_port")
	to, toKnown := number(b, "to_port")
	if !fromKnown || !toKnown {
		from, to = 0, math.MaxUint16
	}
	r := newRule(group, direction, cmp.Or(text(b, "ip_protocol"), text(b, "protocol")), from, to)
	for kind, names := range peerArguments {
		for _, name := range names {
			rules = append(rules, block.Convert(texts(b, name), func(peer string) rule { return r.with(kind, peer) })...)
			if peer := text(b, name); peer != "" {
				rules = append(rules, r.with(kind, peer))
			}
		}
	}
	if b["self"] == true {
		rules = append(rules, r.with(ec2.Group, group))
	}
	return rules
}

// ruleReaders read the rules in a state or a plan, for each type that manages them.
var ruleReaders = map[string]func(block.Block) []rule{
	"aws_vpc_security_group_ingress_rule": func(b block.Block) []rule { return writtenRules(text(b, "security_group_id"), ec2.Ingress, b) },
	"aws_vpc_security_group_egress_rule":  func(b block.Block) []rule { return writtenRules(text(b, "security_group_id"), ec2.Egress, b) },
	"aws_security_group_rule": func(b block.Block) []rule {
		if b["self"] == true || len(texts(b, "cidr_blocks")) > 0 {
			b = maps.Clone(b)
			b["source_security_group_id"] = nil // AWS fills it in, and it is no peer of its own.
		}
		return writtenRules(text(b, "security_group_id"), ec2.Direction(text(b, "type")), b)
	},
	"aws_security_group":         inlineRules,
	"aws_default_security_group": inlineRules,
}

// inlineRules leaves out a new group, whose rules AWS shows by the time that its id is known.
func inlineRules(group block.Block) (rules []rule) {
	id := text(group, "id")
	for _, direction := range []ec2.Direction{ec2.Ingress, ec2.Egress} {
		inline := blocks(group, string(direction))
		for _, b := range inline {
			rules = append(rules, writtenRules(id, direction, b)...)
		}
		if len(inline) < len(texts(group, string(direction))) {
			rules = append(rules, newRule(id, direction, "", 0, 0))
		}
	}
	return slices.DeleteFunc(rules, func(r rule) bool { return r.group == "" })
}

// rulesAfter are those that AWS holds, with the changes that this run has planned.
func (s *service) rulesAfter() []rule {
	rules := slices.Concat(block.Convert(s.securityGroups, heldRules)...)
	var added []rule
	for typeName, read := range ruleReaders {
		for _, c := range s.Others(typeName) {
			before, after := read(c.Prior), read(c.After)
			rules = slices.DeleteFunc(rules, func(r rule) bool { return slices.Contains(before, r) && !slices.Contains(after, r) })
			added = append(added, slices.DeleteFunc(after, func(r rule) bool { return slices.Contains(before, r) })...)
		}
	}
	return append(rules, added...)
}
