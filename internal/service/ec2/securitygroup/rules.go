package securitygroup

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

var (
	directions = []ec2.Direction{ec2.Ingress, ec2.Egress}
	// peerLists names the argument of each ec2.PeerKind.
	peerLists = [...]string{ec2.IPv4: "cidr_blocks", ec2.IPv6: "ipv6_cidr_blocks", ec2.PrefixList: "prefix_list_ids", ec2.Group: "security_groups"}
)

// traffic is a protocol and its ports, as AWS stores them. The ports are 0 where they mean nothing.
type traffic struct {
	protocol string
	from, to int32
}

func newTraffic(protocol string, from, to int32) traffic {
	if !ec2.HasPorts(protocol) {
		from, to = 0, 0
	}
	return traffic{ec2.Protocol(protocol), from, to}
}

// rule is what AWS holds: one peer, where a block may have many.
type rule struct {
	traffic
	kind              ec2.PeerKind
	peer, description string
}

// sameAccess reports whether two rules allow the same. A group can hold only one of them.
func (r rule) sameAccess(other rule) bool {
	return r.traffic == other.traffic && r.kind == other.kind && r.kind.Peer(r.peer) == r.kind.Peer(other.peer)
}

func (r rule) name() string { return ec2.RuleName(r.protocol, r.from, r.to, r.kind, r.peer) }

func (r rule) same(other rule) bool { return r.sameAccess(other) && r.description == other.description }

func (r rule) in(rules []rule) bool { return slices.ContainsFunc(rules, r.same) }

func (r rule) allowedBy(rules []rule) bool { return slices.ContainsFunc(rules, r.sameAccess) }

func where(rules []rule, wanted func(rule) bool) []rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !wanted(r) })
}

func containsAll(rules, wanted []rule) bool {
	return !slices.ContainsFunc(wanted, func(r rule) bool { return !r.in(rules) })
}

// split turns the blocks of a group into rules, without repeats. A peer that is unknown is "".
func split(group string, blocks ...block.Block) (rules []rule) {
	for _, b := range blocks {
		add := func(kind ec2.PeerKind, peer string) {
			if r := (rule{newTraffic(b.String("protocol"), b.Int("from_port"), b.Int("to_port")), kind, peer, b.String("description")}); !r.in(rules) {
				rules = append(rules, r)
			}
		}
		for kind, list := range peerLists {
			for _, peer := range b.Strings(list) {
				add(ec2.PeerKind(kind), peer)
			}
		}
		if b.Bool("self") {
			add(ec2.Group, group)
		}
	}
	return rules
}

func inlineRules(d ec2.Direction) resource.Inline {
	return resource.Inline{Argument: string(d), Parts: func(group block.Block) (ledger.Key, []string) {
		blocks := slices.DeleteFunc(group.Blocks(string(d)), func(b block.Block) bool { return b == nil })
		return d.RuleKey(group.String("id"), ""), block.Convert(split(group.String("id"), blocks...), rule.name)
	}}
}

func heldRules(g types.SecurityGroup, d ec2.Direction) (rules []rule) {
	permissions := g.IpPermissions
	if d == ec2.Egress {
		permissions = g.IpPermissionsEgress
	}
	for _, p := range permissions {
		add := func(kind ec2.PeerKind, peer, description *string) {
			rules = append(rules, rule{newTraffic(aws.ToString(p.IpProtocol), aws.ToInt32(p.FromPort), aws.ToInt32(p.ToPort)), kind, aws.ToString(peer), aws.ToString(description)})
		}
		for _, peer := range p.IpRanges {
			add(ec2.IPv4, peer.CidrIp, peer.Description)
		}
		for _, peer := range p.Ipv6Ranges {
			add(ec2.IPv6, peer.CidrIpv6, peer.Description)
		}
		for _, peer := range p.PrefixListIds {
			add(ec2.PrefixList, peer.PrefixListId, peer.Description)
		}
		for _, peer := range p.UserIdGroupPairs {
			add(ec2.Group, new(ec2.GroupReference(aws.ToString(g.OwnerId), peer.UserId, peer.GroupId)), peer.Description)
		}
	}
	return rules
}

// gather groups the rules that differ only in their peer, in the order in which they come.
func gather(rules []rule) (gathered [][]rule) {
	for _, r := range rules {
		i := slices.IndexFunc(gathered, func(alike []rule) bool { return alike[0].traffic == r.traffic && alike[0].description == r.description })
		if i < 0 {
			i, gathered = len(gathered), append(gathered, nil)
		}
		gathered[i] = append(gathered[i], r)
	}
	return gathered
}

// regroup turns what AWS holds into blocks. AWS forgets how the rules were written,
// so each written block that it holds whole stays as it is, and the other rules make new ones.
func regroup(held []rule, written []block.Block, group string) []block.Block {
	blocks := slices.DeleteFunc(written, func(b block.Block) bool { return !containsAll(held, split(group, b)) })
	shown := split(group, blocks...)
	for _, alike := range gather(where(held, func(r rule) bool { return !r.in(shown) })) {
		b := block.Block{"protocol": alike[0].protocol, "from_port": alike[0].from, "to_port": alike[0].to, "description": alike[0].description}
		for _, r := range alike {
			if r.kind == ec2.Group && r.peer == group {
				b["self"] = true
			} else {
				b[peerLists[r.kind]] = append(block.As[[]string](b[peerLists[r.kind]]), r.peer)
			}
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func expand(rules []rule) []types.IpPermission {
	return block.Convert(gather(rules), func(alike []rule) types.IpPermission {
		first := alike[0]
		p := types.IpPermission{IpProtocol: &first.protocol}
		if first.protocol != ec2.AllProtocols {
			p.FromPort, p.ToPort = &first.from, &first.to
		}
		var description *string
		if first.description != "" {
			description = &first.description
		}
		for _, r := range alike {
			ec2.AddPeer(&p, r.kind, r.peer, description)
		}
		return p
	})
}
