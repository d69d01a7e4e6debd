package resource

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// ErrKept is what Type.Delete returns to take the resource out of state and leave the object in AWS.
var ErrKept = errors.New("the object is kept")

func remove(ctx context.Context, o *Operation) error {
	if o.resource.tracksWriters() {
		entry, err := o.Hold(ctx, o.lockName())
		if err != nil {
			return err
		}
		defer entry.Release()
		if entry.Written {
			tflog.Info(ctx, "Leaving the object to the resource that wrote it in this apply", map[string]any{"id": o.ID()})
			return nil
		}
	}
	exists := o.resource.Exists
	if exists == nil {
		exists = o.resource.Read
	}
	err := retry.Remove(ctx,
		func() error { return o.markNotFound(o.resource.Delete(ctx, o)) },
		func() error { return o.markNotFound(exists(ctx, o.scratch())) },
		o.resource.Transients...)
	if errors.Is(err, ErrKept) {
		return nil
	} else if err != nil {
		return err
	}
	// The record keeps a stale sight of this object from stopping the create that replaces it.
	o.Client.Ledger.Entry(o.ledgerKey(o.lockName())).Deleted.Store(true)
	if o.resource.AfterDelete != nil {
		if err := guard.Recover(func() error { o.resource.AfterDelete(ctx, o); return nil }); err != nil {
			tflog.Error(ctx, "A wait after the delete failed", map[string]any{"error": err.Error()})
		}
	}
	return nil
}
