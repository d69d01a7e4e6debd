package securitygrouprule

import (
	"cmp"
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// ruleRules keeps null for what is unset, because hashicorp/aws builds these types on the framework.
func ruleRules(fields arg.Fields) plan.Rules {
	rules := spellings()
	for name, field := range fields {
		rule := rules[name]
		rule.ZeroIsValue, rule.KeepsNull = field.Elem == nil, name == "tags"
		rules[name] = rule
	}
	return rules
}

func spellings() plan.Rules {
	spelt := func(stored func(string) string) plan.Rule {
		return plan.Rule{KeepSpelling: true, Same: func(a, b any) bool { return stored(block.As[string](a)) == stored(block.As[string](b)) }}
	}
	port := plan.Rule{Same: func(a, b any) bool { return cmp.Or[any](a, anyPort) == cmp.Or[any](b, anyPort) }}
	return plan.Rules{
		"ip_protocol": spelt(ec2.Protocol), "from_port": port, "to_port": port,
		"cidr_ipv4": spelt(ec2.IPv4.Peer), "cidr_ipv6": spelt(ec2.IPv6.Peer), referencedGroup: spelt(ec2.Group.Peer),
		"description": {KeepSpelling: true, Same: plan.SameOrDefault("")},
	}
}

func (t ruleType) adjust(_ context.Context, p *resource.Planning) {
	protocol := p.Desired.String("ip_protocol")
	if protocol != "" && !ec2.HasPorts(protocol) && p.Changed("ip_protocol", "from_port", "to_port") == plan.Yes &&
		ec2.NamesSomePorts(p.Desired.Int("from_port"), p.Desired.Int("to_port")) {
		p.Warn("ip_protocol", "Ports have no effect", `AWS ignores from_port and to_port for this protocol, and opens every port. Use "tcp" or "udp", or leave the ports out.`)
	}
	if p.Creating() {
		return
	}
	for _, port := range ports {
		p.Keep(port, plan.And(plan.Known(!ec2.HasPorts(p.Prior.String("ip_protocol"))), plan.Not(p.Changed("ip_protocol"))))
	}
	kind, _ := peerOf(p.Prior)
	p.Replace(peerArguments[kind], plan.Null(p.Desired[peerArguments[kind]]), "AWS cannot give a rule another kind of source or destination.")
	// An aws_security_group_rule that is being deleted may hold the same rule, after an import.
	if p.ChangedBesides("description", "tags", "tags_all") == plan.No && p.Want(t.key(p.Prior)) {
		for _, name := range []string{"id", "arn", "security_group_rule_id"} {
			p.Recompute(name, plan.Yes)
		}
	}
}

func peerOf(b block.Block) (ec2.PeerKind, string) {
	for kind, argument := range peerArguments {
		if peer := b.String(argument); peer != "" {
			return ec2.PeerKind(kind), peer
		}
	}
	return ec2.IPv4, ""
}

func (t ruleType) key(b block.Block) ledger.Key {
	port := func(name string) int32 { return *cmp.Or(b.Int32(name), new(int32(anyPort))) }
	kind, peer := peerOf(b)
	return t.direction.RuleKey(b.String(group), ec2.RuleName(b.String("ip_protocol"), port("from_port"), port("to_port"), kind, peer))
}
