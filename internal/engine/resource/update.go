package resource

import (
	"context"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func update(ctx context.Context, o *Operation) error {
	o.claim() // It has had the object all along, so only a create needs the answer.
	if lost := o.ID() == "" && o.Client.Ledger.Facts(o.key()).Wanted; o.ifExists() != Overwrite && !lost {
		return o.sendChanges(ctx)
	}
	unlock, err := o.lock(ctx)
	if err != nil {
		return err
	}
	if !o.Client.Ledger.Facts(o.key()).Deleted && o.ID() != "" {
		defer unlock()
		return o.sendChanges(ctx)
	}
	unlock() // Another resource of this apply has deleted the object. See owners.go.
	again, err := o.resource.recreate(ctx, o.Client, o.Planned, o.Config)
	o.State, o.warnings = again.State, again.warnings
	return err
}

func (o *Operation) sendChanges(ctx context.Context) error {
	defer o.noteWritten()
	changes := func(beforeTags bool) []Change {
		return slices.DeleteFunc(slices.Clone(o.resource.Changes), func(c Change) bool { return c.BeforeTags != beforeTags })
	}
	steps := []func() (sent bool, err error){
		func() (bool, error) { return o.send(ctx, changes(true)) },
		func() (bool, error) { return o.updateTags(ctx) },
		func() (bool, error) { return o.send(ctx, changes(false)) },
	}
	for _, inline := range o.resource.Relations.Inline {
		if block.IsUnknown(o.Planned[inline.Argument]) { // The plan has marked it only to make this update happen.
			o.Planned[inline.Argument], o.State[inline.Argument] = o.Prior[inline.Argument], o.Prior[inline.Argument]
		}
		steps = append(steps, func() (bool, error) { return o.resendDeletedParts(ctx, inline) })
	}
	anySent := false
	for _, step := range steps {
		sent, err := step()
		if anySent = anySent || sent; err != nil {
			return err
		}
	}
	if !anySent {
		return nil
	}
	return o.readBack(ctx)
}

// send runs the changes that apply, and reports whether any did.
func (o *Operation) send(ctx context.Context, changes []Change) (sent bool, err error) {
	for _, change := range changes {
		if !o.needs(change, sent) {
			continue
		}
		sent = true
		if err := o.write(ctx, func() error { return change.Send(ctx, o) }); err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func (o *Operation) needs(change Change, earlierSent bool) bool {
	switch {
	case change.If != nil:
		return change.If(o)
	case change.Of == nil:
		return earlierSent || o.Prior == nil
	case o.Prior == nil:
		return slices.ContainsFunc(change.Of, func(name string) bool { return o.resource.shape().IsSet(name, o.Planned[name]) })
	default:
		return o.Changed(change.Of...)
	}
}

// write repeats a call about an object that exists, so a "not found" is stale at first.
func (o *Operation) write(ctx context.Context, call func() error) error {
	missing := retry.NotFoundFor(retry.ReplicaLagWindow)
	if o.Prior == nil {
		missing.For = retry.ExistenceWindow
	}
	return retry.Call(ctx, func() error { return o.markNotFound(call()) }, append(slices.Clip(o.resource.Recovery.Transients), missing)...)
}
