package resource

import (
	"context"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// A resource with Naming.Parts holds several objects, and other resources may hold some of them too.
// Each part stays for the resource that wants it, in the two ways that owners.go describes.

// parts are sorted, so that two resources lock them in one order.
func (r *served) parts(client *conns.Client, state block.Block) []ledger.Key {
	if r.Naming.Parts == nil {
		return nil
	}
	keys := block.Convert(r.Naming.Parts(state), func(key ledger.Key) ledger.Key { return key.In(client.Region) })
	slices.SortFunc(keys, func(a, b ledger.Key) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(keys)
}

// Want keeps other resources from deleting an object. If one has already planned to, it reports true, and the plan must
// then be an update that can make the object again. The engine does so for an update whose id is unknown.
func (p *Planning) Want(key ledger.Key) (beingDeleted bool) {
	return p.Client.Ledger.Update(key.In(p.Client.Region), func(f *ledger.Facts) { f.Wanted = true }).DeletePlanned
}

// planPartsDelete returns the names of the parts that must stay.
func (o *Operation) planPartsDelete() (kept []string) {
	for _, key := range o.resource.parts(o.Client, o.Prior) {
		if o.Client.Ledger.Update(key, func(f *ledger.Facts) { f.DeletePlanned = f.DeletePlanned || !f.Wanted }).Wanted {
			kept = append(kept, key.Name)
		}
	}
	return kept
}

// WithParts runs a step while no other resource of this run writes or deletes one of the resource's parts.
func (o *Operation) WithParts(ctx context.Context, step func() error) error {
	for _, key := range o.resource.parts(o.Client, o.Written()) {
		unlock, err := o.Client.Ledger.Lock(ctx, key)
		if err != nil {
			return err
		}
		defer unlock()
	}
	return step()
}

// MayDelete decides about one part. One that another resource wants is left in AWS, and marked as Released.
func (o *Operation) MayDelete(part ledger.Key) bool {
	return !o.Client.Ledger.Update(part.In(o.Client.Region), func(f *ledger.Facts) {
		if !f.Deleted { // A delete that is repeated keeps its decision.
			f.Released = f.Wanted || slices.Contains(o.handover.KeptParts, part.Name)
		}
		if !f.Released {
			f.DeletePlanned, f.Deleted = true, true
		}
	}).Released
}
