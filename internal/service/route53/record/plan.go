package record

import (
	"context"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

func adjust(ctx context.Context, p *resource.Planning) {
	if name, known := p.Desired["name"].(string); known {
		p.Set("name", storedName(name))
	}
	if p.Creating() {
		return
	}
	p.Keep("name", plan.Known(namesSameRecord(ctx, p)))
	if !block.HasUnknown(p.Desired["records"]) && p.Changed("records") != plan.No {
		kind := typeOf(p.Prior)
		same := slices.Equal(meanings(kind, p.Prior.Strings("records")), meanings(kind, p.Desired.Strings("records")))
		p.Keep("records", plan.And(plan.Known(same), plan.Not(p.Changed("type"))))
	}
	if moves := p.Changed("type", setIdentifier); block.HasUnknown([]any{p.Config["type"], p.Config[setIdentifier], p.Config["name"], p.Config["zone_id"]}) {
		p.Recompute("id", moves)
	} else if moves == plan.Yes {
		p.Set("id", idOf(p.Config))
	}
}

// storedName is a name as hashicorp/aws keeps it in state.
func storedName(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }

// namesSameRecord recognises a change between the whole name and the part before the zone's. A replacement would leave the name without an answer.
func namesSameRecord(ctx context.Context, p *resource.Planning) bool {
	if p.Changed("name") != plan.Yes || p.Changed("zone_id") != plan.No {
		return false
	}
	name, whole := route53.Canonical(p.Desired.String("name")), route53.Canonical(p.Prior.String("fqdn"))
	if name != "" && !strings.HasPrefix(whole+".", name+".") {
		return false
	}
	zone, err := route53.OpenZone(ctx, p.Client, p.Prior.String("zone_id"))
	return err == nil && zone.Qualify(name) == whole
}

func check(p *resource.Planning) error {
	values := block.As[[]any](p.Desired["records"])
	switch {
	case p.Changed("records", "alias", "type") == plan.No:
		return nil
	case plan.And(plan.Empty(p.Desired["records"]), plan.Empty(p.Desired["alias"])) == plan.Yes:
		return block.Path{"records"}.Problem("Empty required argument", "records is empty. Give it at least one value, or write an alias block in its place.")
	case slices.Contains(values, any("")) && plan.Is(p.Desired["type"], "TXT", "SPF") == plan.No:
		return block.Path{"records"}.Problem("Blank element", "records holds a blank value. Remove it, for example with compact().")
	}
	return nil
}
