package intercept

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/retry"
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

// RefuseExisting is the error for a create that would take over an object.
func (o *Operation) RefuseExisting(name, importID string) error {
	return fmt.Errorf("one named %q already exists. Choose another name, or adopt it with:\n  terraform import ADDRESS %s", name, importID)
}
