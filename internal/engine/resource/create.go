package resource

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// Make sends the call that makes the object, and does not lose the object if the reply is lost.
//
// Both send and find set the id on success. Find is used only when a request may have taken
// effect unseen, and the caller must know that the object was not there before.
func (o *Operation) Make(ctx context.Context, importID string, send, find func(context.Context) error) error {
	watched, doubt := retry.Watch(ctx)
	err := guard.Recover(func() error { return send(watched) })
	if err == nil || o.ID() != "" || !doubt.MayHaveTakenEffect() {
		return err
	}

	lookUp, cancel := retry.Outlast(ctx)
	defer cancel()
	var findErr error
	_ = retry.Call(lookUp, func() error { // The last real answer matters, not why the retries ended.
		if err := guard.Recover(func() error { return find(lookUp) }); findErr == nil || lookUp.Err() == nil {
			findErr = err
		}
		return findErr
	}, retry.NotFoundFor(retry.Lag))

	_, panicked := errors.AsType[*guard.Panic](err)
	switch {
	case o.ID() != "" && !panicked && ctx.Err() == nil:
		return nil
	case o.ID() != "":
		return err
	default:
		return fmt.Errorf("%w\n\nThe %s may exist all the same, but looking it up gave: %s. If it exists, adopt it with:\n  terraform import ADDRESS %s",
			err, o.resource.Noun, findErr, importID)
	}
}

// Claim holds a name for a create, and checks that it is free: only then can what is found under it
// after a lost reply be taken for our own. Find returns the import id of an object that has the name.
func (o *Operation) Claim(ctx context.Context, name string, find func() (importID string, err error)) (release func(), err error) {
	entry, err := o.holdName(ctx, name)
	if err != nil {
		return nil, err
	}
	errTaken := errors.New("already exists")
	var stale []retry.Transient
	if entry.Deleted {
		stale = append(stale, retry.On(errTaken, retry.Propagation))
	}
	err = guard.Recover(func() error {
		return retry.Call(ctx, func() error {
			importID, err := find()
			if err == nil {
				err = fmt.Errorf("it %w. Choose another name, or adopt it with:\n  terraform import ADDRESS %s", errTaken, importID)
			}
			return err
		}, stale...)
	})
	if !retry.IsNotFound(err) {
		entry.Release()
		return nil, fmt.Errorf("checking that the name %q is free: %w", name, err)
	}
	entry.Deleted = false
	return entry.Release, nil
}

// Unclaim records a delete, so that a replacement is not put off by a stale sight of its predecessor.
func (o *Operation) Unclaim(ctx context.Context, name string) {
	if entry, err := o.holdName(ctx, name); err == nil { // It fails only when the run is ending.
		entry.Deleted = true
		entry.Release()
	}
}

func (o *Operation) holdName(ctx context.Context, name string) (*ledger.Entry, error) {
	return o.Client.Ledger.Hold(ctx, o.resource.Noun+" "+o.Client.Region+" "+name)
}
