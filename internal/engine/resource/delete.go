package resource

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ErrKept is what Type.Delete returns to take the resource out of state and leave the object in AWS.
var ErrKept = errors.New("the object is kept")

func skipsDestroy(state block.Block) bool { return state["skip_destroy"] == true }

// planDelete records that a destroy or a replacement deletes the prior object, and returns what the delete must know.
func (o *Operation) planDelete(replacing bool) (h handover) {
	h.Successors = o.createdInThisRun().all()
	h.Dependents = carryDependents(o.Client, o.key(), func(f *ledger.Facts) {
		h.Keep = f.Wanted
		f.DeletePlanned = f.DeletePlanned || !f.Wanted && !skipsDestroy(o.Prior)
		f.CreatePlanned = f.CreatePlanned || replacing // The new object's name may not be known yet.
	})
	h.KeptParts = o.planPartsDelete()
	return h
}

func remove(ctx context.Context, o *Operation) error {
	if o.ifExists() == Overwrite || o.key().Container != "" { // Another resource may be about to write the same object.
		unlock, err := o.lock(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	err := ErrKept
	if o.beginDelete() {
		err = o.deleteAndSeeGone(ctx)
	}
	switch {
	case errors.Is(err, ErrKept):
		tflog.Info(ctx, "Leaving the object in AWS", map[string]any{"id": o.ID()})
		o.Client.Ledger.Update(o.key(), func(f *ledger.Facts) { f.Released = true })
	case err != nil:
		return err
	default:
		o.Client.Ledger.Update(o.key(), func(f *ledger.Facts) { f.Deleted, f.Written = true, false })
	}
	o.release()
	return nil
}

// beginDelete reports false for an object that is to stay: under skip_destroy, whether it is in state or is set in this apply,
// or because another resource wants it or has just written it.
func (o *Operation) beginDelete() (deletes bool) {
	o.Client.Ledger.Update(o.key(), func(f *ledger.Facts) {
		deletes = !skipsDestroy(o.Prior) && !f.SkipDestroy && !o.handover.Keep && !f.Wanted && (!f.Written || o.ifExists() != Overwrite)
		f.DeletePlanned, f.Released = f.DeletePlanned || deletes, !deletes
	})
	return deletes
}

func (o *Operation) deleteAndSeeGone(ctx context.Context) error {
	exists := o.resource.Exists
	if exists == nil {
		exists = o.resource.Read
	}
	claims := func() int { return o.Client.Ledger.Facts(o.claimKey()).Owners }
	before := claims()
	return retry.Remove(ctx,
		func() error {
			if claims() > before {
				return ErrKept // What still has the name is a new object, which another resource of this apply has made.
			}
			return o.markNotFound(o.resource.Delete(ctx, o))
		},
		func() error { return o.markNotFound(exists(ctx, o.scratch())) },
		o.resource.Recovery.Transients...)
}
