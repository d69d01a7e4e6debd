package securitygroup

import (
	"context"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

const (
	ruleGroup  = "security_group_id"
	ruleSource = "source_security_group_id"
	ruleID     = "security_group_rule_id"
	duplicate  = "InvalidPermission.Duplicate"
)

// peerArguments are those in which aws_security_group_rule names its peers.
var peerArguments = []string{"cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", ruleSource, "self"}

// RuleResource returns aws_security_group_rule, which is one of a group's rule blocks as a resource.
func RuleResource() *resource.Type {
	const replaces = " A change replaces the resource."
	port := arg.Between(math.MinInt32, math.MaxInt32)
	return &resource.Type{
		Noun: "security group rule",
		Description: "Rules of a security group that share a protocol and ports, one for each range or group. " +
			"Do not use it together with the group's own `ingress` and `egress`.",
		Schema: arg.Fields{
			"id":        arg.ID("`sgrule-` and a checksum of the arguments."),
			ruleID:      arg.String("AWS's id of the rule. It is empty if the resource has several.", arg.ReadOnly),
			ruleGroup:   arg.String("ID of the security group.", arg.Required, arg.ForceNew),
			"type":      arg.String("Direction of the traffic.", arg.Required, arg.OneOf(directions...), arg.ForceNew),
			"protocol":  arg.String("Protocol, by name or number, or `-1` for all. Only `tcp`, `udp`, `icmp` and `icmpv6` have ports.", arg.Required, arg.ForceNew),
			"from_port": arg.Int("First port, or the ICMP type.", arg.Required, arg.ForceNew, port),
			"to_port":   arg.Int("Last port, or the ICMP code.", arg.Required, arg.ForceNew, port),
			"description": arg.String("Description of the rules.",
				arg.MatchesUpTo(longestText, "at most 255 letters, digits, spaces and characters of ._-:/()#,@[]+=&;{}!$*", regexp.MustCompile(`^[\w .:/()#,@\[\]+=&;{}!$*-]*$`))),
			"cidr_blocks":      arg.StringList("IPv4 CIDR blocks."+replaces, ec2.NetworkAddress, arg.Excludes(ruleSource, "self")),
			"ipv6_cidr_blocks": arg.StringList("IPv6 CIDR blocks."+replaces, ec2.NetworkAddress, arg.Excludes(ruleSource, "self")),
			"prefix_list_ids":  arg.StringList("IDs of prefix lists."+replaces, arg.Check(`the id of a prefix list, which starts with "pl-"`, func(id string) bool { return strings.HasPrefix(id, "pl-") })),
			ruleSource:         arg.String("Security group, as `sg-…` or `account/sg-…`."+replaces, arg.Computed, arg.Excludes("self")),
			"self":             arg.Bool("Whether the group itself is a peer."+replaces, arg.Default(false)),
			"region":           arg.Region(),
		},
		Rules:     plan.Rules{"from_port": {ZeroIsValue: true}, "to_port": {ZeroIsValue: true}},
		Upgraders: []func(map[string]any) error{upgradeRuleID, upgradeRuleID},
		Timeouts:  resource.Timeouts{Create: retry.ExistenceWindow},
		Naming:    resource.Naming{Key: resource.KeyOf(ruleImportID), Parts: ruleKeys, Find: findRules},
		Recovery:  resource.Recovery{NotFound: notFound, Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, notFound...)}},
		Adjust:    adjustRules,
		Check:     checkRules,

		Create:      createRules,
		AfterCreate: []resource.Change{{If: func(o *resource.Operation) bool { return o.Memo != nil }, Send: repairRules}},
		Read:        readRules,
		Changes:     []resource.Change{{Of: append([]string{"description", ruleID}, peerArguments...), Send: repairRules}},
		Delete:      revokeRules,
		Exists:      revokedRulesExist,

		Import: resource.Import{ParseID: parseRuleID, ID: ruleImportID, TrimConfig: func(state block.Block) {
			for _, name := range peerArguments { // Even false and [] exclude the others.
				if value := state[name]; value == false || value == "" || plan.Empty(value) == plan.Yes && name != ruleSource && name != "self" {
					state[name] = nil
				}
			}
		}},
	}
}

func sideOf(client *conns.Client, state block.Block) side {
	return side{client, state.String(ruleGroup), ec2.Direction(state.String("type"))}
}

// rulesIn leaves out the peers that are unknown.
func rulesIn(state block.Block) []rule {
	inline := maps.Clone(state)
	inline[peerLists[ec2.Group]] = []any{state[ruleSource]}
	return where(split(state.String(ruleGroup), inline), func(r rule) bool { return r.peer != "" })
}

func (s side) key(r rule) ledger.Key { return s.direction.RuleKey(s.group, r.name()) }

func ruleKeys(state block.Block) []ledger.Key {
	if block.HasUnknown([]any{state[ruleGroup], state["type"], state["protocol"], state["from_port"], state["to_port"]}) {
		return nil
	}
	return block.Convert(rulesIn(state), sideOf(nil, state).key)
}

func adjustRules(_ context.Context, p *resource.Planning) {
	if protocol, known := p.Desired["protocol"].(string); known {
		p.Set("protocol", ec2.Protocol(protocol)) // As in the state of hashicorp/aws, which would otherwise plan a replacement.
	}
	if !p.Creating() {
		for _, port := range []string{"from_port", "to_port"} {
			p.Keep(port, plan.And(plan.Known(!ec2.HasPorts(p.Prior.String("protocol"))), plan.Not(p.Changed("protocol"))))
		}
		replaceUnlessRepair(p)
	}
	if len(p.Replaced()) > 0 {
		return
	}
	for _, key := range ruleKeys(p.Desired) {
		if p.Want(key) {
			p.Recompute(ruleID, plan.Yes)
		}
	}
}

// replaceUnlessRepair updates in place while the peers are those that the id was made of. They differ from state only
// because AWS has lost some, and a replacement would cut the others off meanwhile.
func replaceUnlessRepair(p *resource.Planning) {
	asCreated := maps.Clone(p.Prior)
	for _, name := range peerArguments {
		asCreated[name] = p.Desired[name]
	}
	if !block.HasUnknown(asCreated) && checksumID(asCreated) == p.Prior.String("id") {
		return
	}
	for _, name := range peerArguments {
		if p.Changed(name) != plan.No {
			p.ForceNew(name)
		}
	}
}

func checkRules(p *resource.Planning) error {
	if !p.Creating() {
		return nil
	}
	if protocol := p.Desired.String("protocol"); protocol != "" && !ec2.HasPorts(protocol) && ec2.NamesSomePorts(p.Desired.Int("from_port"), p.Desired.Int("to_port")) {
		p.Warn("protocol", "Ports have no effect", `AWS ignores from_port and to_port for this protocol, and opens every port. Use "tcp" or "udp", or set the ports to 0.`)
	}
	hasUnknown := slices.ContainsFunc(peerArguments, func(name string) bool { return block.HasUnknown(p.Config[name]) })
	if hasUnknown || p.Config.Bool("self") || len(rulesIn(p.Desired)) > 0 {
		return nil
	}
	i := max(0, slices.IndexFunc(peerArguments, func(name string) bool { return p.Config[name] != nil }))
	return block.Path{peerArguments[i]}.Problem("Rule allows nothing", "The rule names no peer. Set one of %s, or leave the resource out with count.", strings.Join(peerArguments, ", "))
}
