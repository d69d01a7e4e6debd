package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Namesake is what a type's create call does when an object already has the name.
type Namesake int

const (
	// Refuses is for a call that fails.
	Refuses Namesake = iota
	// Returns is for a call that hands back the other object, so only the check before it prevents an adoption.
	Returns
	// Overwrites is for a call that is meant to take the object over. No check precedes it.
	Overwrites
	// Duplicates is for a call that makes one more object. It is never repeated unless Find shows that it had no effect.
	Duplicates
)

// FindByName is Type.Find for a type whose id is its name.
func FindByName(ctx context.Context, o *Operation) error {
	o.Set(block.Block{"id": o.Planned["name"], "name": o.Planned["name"]})
	return o.read(ctx)
}

func create(ctx context.Context, o *Operation) error {
	generated := o.generateName()
	untagged, err := o.createUnderLock(ctx, generated)
	if err == nil {
		err = o.retag(ctx, nil, untagged)
	}
	if err == nil {
		_, err = o.send(ctx, o.resource.AfterCreate)
	}
	if err != nil {
		return err
	}
	if err = o.readBack(ctx); retry.IsNotFound(err) && o.resource.OnNamesake == Overwrites {
		o.State["id"] = nil // It never appeared, and the next create takes it over if it does.
	}
	return err
}

// generateName plans a name if the type can generate one and has none yet, and reports whether it did.
func (o *Operation) generateName() bool {
	if o.resource.GeneratedPrefix == "" || o.Planned.String("name") != "" {
		return false
	}
	o.Planned["name"] = names.Generate(o.Planned.String("name_prefix"), o.resource.GeneratedPrefix)
	o.State["name"] = o.Planned["name"]
	return true
}

// createUnderLock keeps other resources of this run off the name from the check until the object exists.
func (o *Operation) createUnderLock(ctx context.Context, generated bool) (untagged map[string]string, err error) {
	c := &creation{Operation: o, nameWasFree: generated || o.resource.OnNamesake == Overwrites}
	if name := o.lockName(); name != "" && !c.nameWasFree {
		entry, err := o.Hold(ctx, name)
		if err != nil {
			return nil, err
		}
		defer entry.Release()
		o.NameWasDeleted = entry.Deleted.Swap(false)
	}
	if !c.nameWasFree && o.resource.Find != nil {
		if err := c.checkName(ctx); err != nil {
			return nil, err
		}
	}
	err = c.createOrRecover(ctx)
	return c.untagged, err
}

func (o *Operation) lockName() string {
	if o.resource.LockName != nil {
		return o.resource.LockName(o.State)
	}
	return block.As[string](o.State["name"])
}

// creation is one create, with what is known about the name before it.
type creation struct {
	*Operation
	// nameWasFree says that what Find finds after the create call is ours, unless it is the predecessor.
	nameWasFree bool
	predecessor *Operation
	untagged    map[string]string
}

var errNameTaken = errors.New("already exists")

// checkName refuses a name that is taken. A check that fails stops only a create that would adopt a namesake.
func (c *creation) checkName(ctx context.Context) error {
	var stale []retry.Transient
	if c.NameWasDeleted {
		stale = append(stale, retry.On(errNameTaken, retry.ExistenceWindow))
	}
	if c.resource.OnNamesake != Returns {
		ctx = retry.Optional(ctx)
	}
	err := retry.Call(ctx, func() error {
		found, err := c.find(ctx)
		if err != nil {
			return err
		}
		if c.resource.OnNamesake == Duplicates {
			c.predecessor = found
			return nil
		}
		return fmt.Errorf("it %w. Choose another name, or adopt it with:\n  terraform import ADDRESS %s", errNameTaken, found.importHint())
	}, stale...)
	switch _, panicked := errors.AsType[*guard.Panic](err); {
	// A role that is scoped by tags is denied a name that does not exist yet.
	case err == nil, retry.IsNotFound(err), retry.IsDenied(err):
		c.nameWasFree = true
	case errors.Is(err, errNameTaken):
		return err
	case panicked, ctx.Err() != nil, c.resource.OnNamesake == Returns:
		return fmt.Errorf("checking that the name is free: %w", err)
	default:
		tflog.Warn(ctx, "Cannot check that the name is free", map[string]any{"error": err.Error()})
	}
	return nil
}

// find runs Type.Find on a copy, so that a miss leaves nothing in state.
func (c *creation) find(ctx context.Context) (*Operation, error) {
	found := c.scratch()
	return found, guard.Recover(func() error { return found.markNotFound(c.resource.Find(ctx, found)) })
}

// resends is how often a create that Duplicates is sent again after it was seen to have had no effect.
const resends = 3

// createOrRecover sends the create, and looks the object up if a request may have taken effect without a reply.
func (c *creation) createOrRecover(ctx context.Context) error {
	for attempt := 0; ; attempt++ {
		tracked, writes := retry.TrackWrites(ctx)
		writes.AtMostOnce = c.resource.OnNamesake == Duplicates
		err := guard.Recover(func() error { return c.sendWithTags(tracked, writes.AtMostOnce) })
		if err == nil || c.ID() != "" || !writes.MayHaveTakenEffect() {
			return err
		}
		findErr := c.recoverLost(ctx)
		_, panicked := errors.AsType[*guard.Panic](err)
		switch goOn := !panicked && ctx.Err() == nil; {
		case findErr == nil && goOn:
			return nil
		case findErr == nil:
			return err
		case goOn && writes.AtMostOnce && retry.IsNotFound(findErr) && attempt < resends:
		default:
			return fmt.Errorf("%w\n\nThe %s may exist all the same, but looking it up gave: %s. If it exists, adopt it with:\n  terraform import ADDRESS %s",
				err, c.resource.Noun, findErr, c.importHint())
		}
	}
}

// sendWithTags creates with the planned tags or, where AWS refuses those in a create, without them.
func (c *creation) sendWithTags(ctx context.Context, atMostOnce bool) error {
	transients := c.resource.Transients
	if atMostOnce {
		transients = append(slices.Clip(transients), retry.On(retry.ErrIncomplete, 0))
	}
	send := func() error {
		return retry.Call(ctx, func() error {
			err := c.resource.Create(ctx, c.Operation)
			if err == nil && c.ID() == "" {
				return retry.ErrIncomplete
			}
			return err
		}, transients...)
	}
	if c.resource.Tags != nil {
		c.Tags, c.untagged = c.Client.Tags.Initial(c.Planned), nil
	}
	err := send()
	if len(c.Tags) > 0 && c.ID() == "" && c.refusesTaggedCreate(err) {
		c.Tags, c.untagged = nil, c.Tags
		err = send()
	}
	return err
}

// recoverLost finds the object of a create that had no usable reply, and takes it into state.
func (c *creation) recoverLost(ctx context.Context) error {
	if c.resource.Find == nil || !c.nameWasFree {
		return errors.New("no way to tell it from another of its name")
	}
	ctx, cancel := retry.WithGracePeriod(ctx, retry.InterruptGrace)
	defer cancel()
	var found *Operation
	var last error
	_ = retry.Call(ctx, func() (err error) { // The last real answer matters, not why the retries ended.
		if found, err = c.find(ctx); err == nil && c.predecessor != nil && found.importHint() == c.predecessor.importHint() {
			err = retry.ErrNotFound
		}
		if err == nil || last == nil || ctx.Err() == nil {
			last = err
		}
		return err
	}, retry.NotFoundFor(retry.ReplicaLagWindow))
	if last == nil {
		c.State, c.stateOnFailure, c.Notes, c.Reply = found.State, found.stateOnFailure, found.Notes, found.Reply
	}
	return last
}

// importHint returns the import id, or what stands for it while the object's id is not known.
func (o *Operation) importHint() string {
	if o.ID() == "" && o.resource.ImportHint != nil {
		return o.resource.ImportHint(o)
	}
	return cmp.Or(o.importID(), "ID")
}
