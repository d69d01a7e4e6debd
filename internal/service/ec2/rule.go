package ec2

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
)

// AllProtocols is the protocol of a rule for all traffic.
const AllProtocols = "-1"

var protocolNames = map[string]string{"all": AllProtocols, "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

// Protocol returns the spelling that AWS stores.
func Protocol(written string) string {
	lower := strings.ToLower(written)
	return cmp.Or(protocolNames[lower], lower)
}

// HasPorts reports whether AWS keeps the ports of a rule for the protocol. For any other it allows them all.
func HasPorts(protocol string) bool {
	return slices.Contains([]string{"tcp", "udp", "icmp", "icmpv6"}, Protocol(protocol))
}

// NamesSomePorts reports whether a range reads as a limit, unlike the usual ways to write "all".
func NamesSomePorts(from, to int32) bool { return from > 0 || to > 0 && to < math.MaxUint16 }

// PeerKind is a kind of source or destination.
type PeerKind int

// The kinds of peer.
const (
	IPv4 PeerKind = iota
	IPv6
	PrefixList
	Group
)

// Peer returns the spelling that AWS stores. That of a group lacks the account in "account/sg-…".
func (k PeerKind) Peer(written string) string {
	if prefix, err := netip.ParsePrefix(written); err == nil {
		return prefix.Masked().String()
	}
	if _, group, qualified := strings.Cut(written, "/"); qualified && k == Group {
		return group
	}
	return written
}

// GroupReference is how state names a group in a rule: with its account, if that is not the given one.
func GroupReference(account string, groupAccount, group *string) string {
	if other := aws.ToString(groupAccount); other != "" && account != "" && other != account {
		return other + "/" + aws.ToString(group)
	}
	return aws.ToString(group)
}

// AddPeer adds a source or destination to a permission.
func AddPeer(p *types.IpPermission, kind PeerKind, peer string, description *string) {
	switch kind {
	case IPv4:
		p.IpRanges = append(p.IpRanges, types.IpRange{CidrIp: &peer, Description: description})
	case IPv6:
		p.Ipv6Ranges = append(p.Ipv6Ranges, types.Ipv6Range{CidrIpv6: &peer, Description: description})
	case PrefixList:
		p.PrefixListIds = append(p.PrefixListIds, types.PrefixListId{PrefixListId: &peer, Description: description})
	case Group:
		pair := types.UserIdGroupPair{GroupId: &peer, Description: description}
		if account, group, qualified := strings.Cut(peer, "/"); qualified {
			pair.UserId, pair.GroupId = &account, &group
		}
		p.UserIdGroupPairs = append(p.UserIdGroupPairs, pair)
	}
}

// NetworkAddress refuses a CIDR block with host bits, which AWS would widen to the whole network without a word.
var NetworkAddress = arg.Check(`a CIDR block that starts at its network's first address, such as "10.0.0.0/16", or "10.0.0.7/32" for one host`,
	func(text string) bool {
		address, network, err := net.ParseCIDR(text)
		return err == nil && address.Equal(network.IP)
	})

// Direction is the way that a rule lets traffic go. Its value is the name of the group's argument.
type Direction string

// The directions.
const (
	Ingress Direction = "ingress"
	Egress  Direction = "egress"
)

// RuleKey names a rule of a group in the ledger. The name is from RuleName.
func (d Direction) RuleKey(group, name string) ledger.Key {
	return ledger.Key{Kind: ledger.Kind("security group " + d + " rule"), Container: group, Name: name}
}

// RuleName spells out what a rule allows, the same for all rules that AWS takes for duplicates.
func RuleName(protocol string, from, to int32, kind PeerKind, peer string) string {
	if !HasPorts(protocol) {
		return Protocol(protocol) + " " + kind.Peer(peer)
	}
	return fmt.Sprintf("%s %d-%d %s", Protocol(protocol), from, to, kind.Peer(peer))
}

// Authorize adds rules to a group, and returns them.
func (d Direction) Authorize(ctx context.Context, client *conns.Client, group string, permissions []types.IpPermission, tagged []types.TagSpecification) ([]types.SecurityGroupRule, error) {
	if d == Egress {
		out, err := conns.EC2(client).AuthorizeSecurityGroupEgress(ctx, &api.AuthorizeSecurityGroupEgressInput{GroupId: &group, IpPermissions: permissions, TagSpecifications: tagged})
		if err != nil {
			return nil, err
		}
		return out.SecurityGroupRules, acknowledged(out.Return)
	}
	out, err := conns.EC2(client).AuthorizeSecurityGroupIngress(ctx, &api.AuthorizeSecurityGroupIngressInput{GroupId: &group, IpPermissions: permissions, TagSpecifications: tagged})
	if err != nil {
		return nil, err
	}
	return out.SecurityGroupRules, acknowledged(out.Return)
}

// Revoke removes rules from a group, by their permissions or by their ids.
func (d Direction) Revoke(ctx context.Context, client *conns.Client, group string, permissions []types.IpPermission, ids ...string) error {
	if d == Egress {
		out, err := conns.EC2(client).RevokeSecurityGroupEgress(ctx, &api.RevokeSecurityGroupEgressInput{GroupId: &group, IpPermissions: permissions, SecurityGroupRuleIds: ids})
		if err != nil {
			return err
		}
		return acknowledged(out.Return)
	}
	out, err := conns.EC2(client).RevokeSecurityGroupIngress(ctx, &api.RevokeSecurityGroupIngressInput{GroupId: &group, IpPermissions: permissions, SecurityGroupRuleIds: ids})
	if err != nil {
		return err
	}
	return acknowledged(out.Return)
}

func acknowledged(returned *bool) error {
	if returned == nil {
		return retry.ErrIncomplete
	}
	return nil
}

// Rules finds security group rules.
var Rules = Finder[types.SecurityGroupRule]{
	Page: func(ctx context.Context, client *conns.Client, r Request) ([]types.SecurityGroupRule, *string, error) {
		out, err := conns.EC2(client).DescribeSecurityGroupRules(ctx, &api.DescribeSecurityGroupRulesInput{SecurityGroupRuleIds: r.IDs, Filters: r.Filters, NextToken: r.Token})
		if err != nil {
			return nil, nil, err
		}
		return out.SecurityGroupRules, out.NextToken, nil
	},
	IDFilter: "security-group-rule-id",
	NotFound: []string{"InvalidSecurityGroupRuleId.NotFound"},
	ID:       func(r types.SecurityGroupRule) *string { return r.SecurityGroupRuleId },
	IsWhole:  func(r types.SecurityGroupRule) bool { return r.IpProtocol != nil && r.IsEgress != nil },
}

// KeyOfRule is RuleKey for a rule that Rules has found.
func KeyOfRule(r types.SecurityGroupRule) ledger.Key {
	direction, kind, peer := Ingress, IPv4, cmp.Or(r.CidrIpv4, r.CidrIpv6, r.PrefixListId)
	if *r.IsEgress {
		direction = Egress
	}
	if r.ReferencedGroupInfo != nil {
		kind, peer = Group, r.ReferencedGroupInfo.GroupId
	}
	port := func(n *int32) int32 { return *cmp.Or(n, new(int32(-1))) }
	return direction.RuleKey(aws.ToString(r.GroupId), RuleName(*r.IpProtocol, port(r.FromPort), port(r.ToPort), kind, aws.ToString(peer)))
}
