package resource

import (
	"context"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

func update(ctx context.Context, o *Operation) error {
	var removed []string
	var added map[string]string
	if o.resource.Tags != nil {
		removed, added = o.Client.Tags.Diff(o.Prior, o.Planned)
	}
	if err := o.retag(ctx, removed, added); err != nil {
		return err
	}
	sent, err := o.send(ctx, o.resource.Changes)
	if err != nil || !sent && len(removed)+len(added) == 0 {
		return err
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
	return retry.Call(ctx, func() error { return o.markNotFound(call()) }, append(slices.Clip(o.resource.Transients), missing)...)
}
