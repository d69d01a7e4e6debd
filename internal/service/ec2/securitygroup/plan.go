package securitygroup

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

func adjust(ctx context.Context, p *resource.Planning) {
	warnIfHeld(ctx, p)
	for _, d := range directions {
		name := string(d)
		if p.Config[name] == nil || block.IsUnknown(p.Config[name]) {
			continue
		}
		p.Set(name, block.Convert(block.As[[]any](p.Desired[name]), asStored))
		if !p.Creating() {
			p.Keep(name, sameRules(p.Prior.String("id"), p.Prior.Blocks(name), p.Desired[name]))
		}
	}
}

const replacementCure = "Give the group `lifecycle { create_before_destroy = true }`, and name_prefix in place of name, " +
	"so that its users can move to the new group first."

// warnIfHeld warns at plan, because a provider cannot see whether create_before_destroy is set.
func warnIfHeld(ctx context.Context, p *resource.Planning) {
	replaced := p.Replaced()
	if len(replaced) == 0 || resource.LeavesNameOut(p.Config) {
		return
	}
	client, err := p.Client.In(p.Prior.String("region"))
	if err != nil {
		return
	}
	held := findHolders(ctx, client, p.Prior.String("id"))
	if held.failures = nil; p.Prior.Bool(revokeOnDelete) {
		held.groups = nil
	}
	if len(held.groups)+len(held.interfaces) > 0 {
		p.Warn(replaced[0], "Replacing a security group that is in use",
			"The change to %s replaces security group %q, which AWS will not delete while it is held by:\n%s\n\n%s "+
				"With create_before_destroy and another name, or if this plan destroys those too, nothing more is needed.", replaced[0], p.Prior.String("name"), held, replacementCure)
	}
}

// asStored spells a block as the state of hashicorp/aws does, which would otherwise plan a change to it.
func asStored(element any) any {
	b := maps.Clone(block.As[block.Block](element))
	if b == nil {
		return element
	}
	if protocol, known := b["protocol"].(string); known {
		b["protocol"] = ec2.Protocol(protocol)
	}
	for _, list := range peerLists {
		if b[list] == nil {
			b[list] = []any{}
		}
	}
	return b
}

// sameRules asks whether the desired blocks come to the prior rules, however they are grouped, ordered and spelt.
func sameRules(group string, prior []block.Block, desired any) plan.Answer {
	before := split(group, prior...)
	blocks := block.Convert(block.As[[]any](desired), block.As[block.Block])
	if !block.HasUnknown(desired) {
		after := split(group, blocks...)
		return plan.Known(containsAll(before, after) && containsAll(after, before))
	}
	blocks = slices.DeleteFunc(blocks, func(b block.Block) bool {
		return block.HasUnknown([]any{b["protocol"], b["from_port"], b["to_port"], b["description"]})
	})
	for _, r := range split(group, blocks...) {
		mayBe := func(old rule) bool {
			return r.same(old) || r.peer == "" && r.traffic == old.traffic && r.kind == old.kind
		}
		if !slices.ContainsFunc(before, mayBe) {
			return plan.No
		}
	}
	return plan.Maybe
}

func check(p *resource.Planning) error {
	var problems []error
	for _, d := range directions {
		name := string(d)
		if p.Changed(name) != plan.Yes {
			continue
		}
		known := slices.DeleteFunc(p.Desired.Blocks(name), func(b block.Block) bool { return b == nil || block.HasUnknown(b) })
		for _, b := range known {
			if b.String("protocol") == ec2.AllProtocols && ec2.NamesSomePorts(b.Int("from_port"), b.Int("to_port")) {
				problems = append(problems, block.Path{name}.Problem("Ports under protocol -1",
					`An %s rule has ports and the protocol "-1", for which AWS opens every port. Use "tcp" or "udp", or set from_port and to_port to 0.`, name))
			}
			if len(split("", b)) == 0 {
				p.Warn(name, "Rule allows nothing", "An %s rule names no CIDR block, prefix list or security group, so it is not sent.", name)
			}
		}
		rules := split(p.Prior.String("id"), known...)
		for i, r := range rules {
			if r.allowedBy(rules[:i]) {
				problems = append(problems, block.Path{name}.Problem("Repeated rule",
					"Two %s rules have the same protocol, ports and peer, and different descriptions. AWS holds only one, so remove the other.", name))
				break
			}
		}
	}
	return errors.Join(problems...)
}
