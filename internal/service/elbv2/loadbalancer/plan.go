package loadbalancer

import (
	"context"
	"net/netip"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func loadBalancerRules() plan.Rules {
	rules := plan.Rules{
		reservation:                   {Off: func(b block.Block) plan.Answer { return plan.Is(b["capacity_units"], 0.0) }},
		"subnet_mapping":              {Key: "subnet_id"},
		"subnet_mapping.ipv6_address": {Same: sameAddress, KeepSpelling: true},
	}
	for _, a := range attributeTable() {
		if a.isLog() {
			rules[a.argument] = plan.Rule{Off: func(b block.Block) plan.Answer { return plan.Is(b["enabled"], false) }}
		}
	}
	return rules
}

// sameAddress counts no address as the one that AWS has: it chooses one, and cannot take it away.
func sameAddress(prior, next any) bool {
	a, errA := netip.ParseAddr(block.As[string](prior))
	b, errB := netip.ParseAddr(block.As[string](next))
	return errA == nil && (block.As[string](next) == "" || errB == nil && a == b)
}

func adjust(ctx context.Context, p *resource.Planning) {
	is := func(types ...string) plan.Answer { return plan.Is(p.Desired["load_balancer_type"], types...) }
	for _, a := range attributeTable() {
		keepUnlessTypeIs(p, a.argument, a.types...)
	}
	keepUnlessTypeIs(p, "ipam_pools", application)
	keepUnlessTypeIs(p, sourceNAT, network)
	keepUnlessTypeIs(p, reservation, application, network)

	noGroups := plan.Empty(p.Desired["security_groups"])
	if p.Creating() {
		noGroups = plan.Empty(p.Config["security_groups"])
	}
	p.Keep(privateLinkRules, plan.Or(plan.Not(is(network)), noGroups))
	if p.Creating() {
		p.Keep("security_groups", plan.And(is(application), noGroups)) // AWS gives it the VPC's default group.
		return
	}

	adjustSubnets(ctx, p)
	// Each of the two follows from the other.
	if p.Config["subnets"] == nil {
		p.Recompute("subnets", p.Changed("subnet_mapping"))
	}
	if plan.Empty(p.Config["subnet_mapping"]) == plan.Yes {
		p.Recompute("subnet_mapping", p.Changed("subnets"))
	}

	switch hadGroups := len(p.Prior.Strings("security_groups")) > 0; p.Prior.String("load_balancer_type") {
	case application:
		if plan.And(noGroups, p.Changed("security_groups")) == plan.Yes {
			p.Warn("security_groups", "Security groups kept", "security_groups is empty, but an application load balancer must have one, so it keeps %q. "+
				"List the groups that it should have, or leave the argument out.", p.Prior.Strings("security_groups"))
		}
		p.Keep("security_groups", noGroups)
	case network:
		if hadGroups {
			p.Replace("security_groups", noGroups, "A network load balancer cannot lose its last security group.")
		} else if p.Changed("security_groups") != plan.No {
			p.ForceNew("security_groups") // It can never get one, so no change could be made in place.
		}
		p.Replace(secondaryIPs, fewerSecondaryIPs(p), "AWS cannot lower the number.")
	}
}

func keepUnlessTypeIs(p *resource.Planning, name string, types ...string) {
	other := plan.Not(plan.Is(p.Desired["load_balancer_type"], types...))
	// The public module turns these on for every type. An application load balancer always crosses zones, and only it reads headers.
	if name == "enable_cross_zone_load_balancing" || name == "drop_invalid_header_fields" {
		p.Keep(name, other)
		return
	}
	p.KeepUnsupported(name, other, "AWS has it only for "+strings.Join(types, " and ")+" load balancers")
}

func fewerSecondaryIPs(p *resource.Planning) plan.Answer {
	if block.IsUnknown(p.Desired[secondaryIPs]) && p.Prior.Int(secondaryIPs) > 0 {
		return plan.Maybe
	}
	return plan.Known(p.Desired.Int(secondaryIPs) < p.Prior.Int(secondaryIPs))
}
