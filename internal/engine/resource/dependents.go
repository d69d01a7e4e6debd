package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// AWS deletes some objects with their parent: a role's policies, a service's scaling target. When the parent comes back under
// the same name, no argument of theirs changes, so Terraform would not notice before the next plan.
//
// A dependent that is planned after its parent is replaced with it. One that is planned before it, because it does not
// refer to it, travels to the apply in the parent's planned private data, and is made again after the parent.

// dependent is a resource whose object a parent would take with it.
type dependent struct {
	resource *served
	state    block.Block
}

// dependents are those of one parent. They are used only inside Ledger.Update of the parent's key, which is their lock.
type dependents map[ledger.Key]dependent

func updateDependents(client *conns.Client, parent ledger.Key, change func(*ledger.Facts, dependents)) {
	known := ledger.Record[dependents](&client.Ledger, parent)
	client.Ledger.Update(parent, func(f *ledger.Facts) {
		if *known == nil {
			*known = dependents{}
		}
		change(f, *known)
	})
}

// joinParents tells each parent of an object, and reports whether one of them is about to be created.
func (r *served) joinParents(client *conns.Client, state block.Block) (parentIsNew bool) {
	if r.Relations.Parents == nil {
		return false
	}
	for _, parent := range r.Relations.Parents(state) {
		updateDependents(client, r.inOwnRegion(client, parent), func(f *ledger.Facts, known dependents) {
			if f.CreatePlanned && !f.Written && !f.Deleted {
				parentIsNew = true
			} else {
				known[r.key(client, state)] = dependent{r, state}
			}
		})
	}
	return parentIsNew
}

func (r *served) replaceWithParents(p *Planning) {
	if !p.Creating() && len(p.Replaced()) == 0 && r.Relations.Parents != nil && r.joinParents(p.Client, p.Planned()) {
		p.Recompute("id", plan.Yes)
		p.ForceNew("id")
	}
}

// carriedDependent is a dependent in the planned private data.
type carriedDependent struct {
	Type  string `json:"type"`
	State []byte `json:"state"`
}

// carryDependents marks a parent as one that this run deletes or creates, and returns the dependents that were planned before it.
func carryDependents(client *conns.Client, parent ledger.Key, mark func(*ledger.Facts)) (carried []carriedDependent) {
	var early []dependent
	updateDependents(client, parent, func(f *ledger.Facts, known dependents) {
		mark(f)
		early = slices.Collect(maps.Values(known))
	})
	for _, d := range early {
		if wire, err := block.Encode(d.state, d.resource.stateType()); err == nil && d.resource.isWhollyKnown(d.state) {
			carried = append(carried, carriedDependent{d.resource.name, wire.MsgPack})
		}
	}
	return carried
}

// isWhollyKnown is false of an update that waits for a value. That update sends the whole object itself.
func (r *served) isWhollyKnown(planned block.Block) bool {
	for name, field := range r.Schema {
		if !field.Computed && block.HasUnknown(planned[name]) {
			return false
		}
	}
	return true
}

// receiveDependents takes the dependents out of the planned private data of a delete.
func (s *Server) receiveDependents(o *Operation) error {
	for _, carried := range o.handover.Dependents {
		r, _, err := s.lookUp(carried.Type)
		if err != nil {
			return err
		}
		state, err := block.Decode(&tfprotov5.DynamicValue{MsgPack: carried.State}, r.stateType())
		if err != nil {
			return err
		}
		updateDependents(o.Client, o.key(), func(_ *ledger.Facts, known dependents) { known[r.key(o.Client, state)] = dependent{r, state} })
	}
	return nil
}

// ErrNeedsConfig is what Type.Create returns when it needs a write-only argument and Operation.Config is nil,
// as it is for a dependent that is made again after its parent.
var ErrNeedsConfig = errors.New("a write-only value is missing")

// restoreDependents follows the create of an object whose predecessor this run has deleted.
func (o *Operation) restoreDependents(ctx context.Context) error {
	var lost []dependent
	updateDependents(o.Client, o.key(), func(_ *ledger.Facts, known dependents) { lost = slices.Collect(maps.Values(known)) })
	// A dependent that has more parents may hang on another dependent: a scaling policy on its target.
	parents := func(d dependent) int { return len(d.resource.Relations.Parents(d.state)) }
	slices.SortFunc(lost, func(a, b dependent) int { return cmp.Compare(parents(a), parents(b)) })
	for _, d := range lost {
		if o.Client.Ledger.Facts(d.resource.key(o.Client, d.state)).DeletePlanned {
			continue // Its own resource has deleted it.
		}
		if _, err := d.resource.recreate(ctx, o.Client, d.state, nil); errors.Is(err, ErrNeedsConfig) {
			o.Warn("", "Apply once more", "AWS deleted a %s with the old %s, and only its own resource has the value to make it again.", d.resource.Noun, o.resource.Noun)
		} else if err != nil && !errors.Is(err, errNameTaken) {
			return fmt.Errorf("restoring what AWS deleted with the old one: %w", err)
		}
	}
	return nil
}
