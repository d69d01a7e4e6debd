package service

import (
	"context"
	"maps"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// adjust plans nothing for records that have only changed places. Their types would otherwise force a replacement.
func adjust(_ context.Context, p *resource.Planning) {
	if p.Creating() || p.Changed(dns) != plan.Yes || block.HasUnknown(p.Desired[dns]) || p.Desired.Child(dns) == nil {
		return
	}
	config := maps.Clone(p.Desired.Child(dns))
	config["dns_records"] = inOrderOf(p.Prior, config.Blocks("dns_records"))
	p.KeepAs(dns, block.Plain([]block.Block{config}))
}

// inOrderOf sorts records as a service has those of the same types.
func inOrderOf(service block.Block, records []block.Block) []block.Block {
	position := func(record block.Block) int {
		return slices.IndexFunc(service.Child(dns).Blocks("dns_records"), func(other block.Block) bool { return other["type"] == record["type"] })
	}
	return slices.SortedStableFunc(slices.Values(records), func(a, b block.Block) int { return position(a) - position(b) })
}

func check(p *resource.Planning) error {
	lacksType := plan.Inside(p.Desired[healthCheck], func(b block.Block) plan.Answer { return plan.And(plan.Known(b != nil), plan.Is(b["type"], "")) })
	switch {
	case p.Creating() && plan.And(plan.Is(p.Config["namespace_id"], ""), plan.Empty(p.Config[dns])) == plan.Yes:
		return block.Path{"namespace_id"}.Problem("Missing namespace", "A service needs a namespace. Set namespace_id, or write a dns_config block.")
	case lacksType == plan.Yes:
		return block.Path{healthCheck}.Problem("Missing health check type", "health_check_config needs a type: HTTP, HTTPS or TCP.")
	}
	return nil
}
