package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// A create may fail with no clear answer: a lost reply, a server error, Ctrl-C. The object that has the name afterwards
// is this resource's only if it holds what was sent, and no other resource of this run has it.

var (
	errNotOurs = errors.New("the one that exists is not this resource's")
	errClaimed = fmt.Errorf("%w: another resource of this apply has it", errNotOurs)
)

// sendOrRecover sends the create, and looks the object up if a request may have taken effect.
func (c *creation) sendOrRecover(ctx context.Context) error {
	write := retry.Write{
		Attempts: c.Client.MaxAttempts(), AtMostOnce: c.ifExists() == Duplicate,
		Verify: func() error {
			if c.ID() != "" {
				return retry.ErrUnverifiable // AWS has named the object, and a later step has failed.
			}
			return c.recoverLost(ctx)
		},
	}
	var sendErr error
	write.Send = func(ctx context.Context) error {
		sendErr = guard.Recover(func() error { return c.sendWithTags(ctx) })
		return sendErr
	}
	err := write.Do(ctx)
	unclear, isUnclear := errors.AsType[*retry.Unclear](err)
	switch _, panicked := errors.AsType[*guard.Panic](sendErr); {
	case err == nil && (panicked || ctx.Err() != nil), isUnclear && c.ID() != "":
		return sendErr
	case isUnclear && errors.Is(unclear.Check, errNotOurs):
		return fmt.Errorf("%w\n\nNothing was taken into state. The %s was looked up afterwards, but %s", sendErr, c.resource.Noun, unclear.Check.Error())
	case isUnclear:
		return fmt.Errorf("%w\n\nThe %s may exist all the same, but looking it up gave: %s. If it exists, adopt it with:\n  terraform import ADDRESS %s",
			sendErr, c.resource.Noun, unclear.Check.Error(), c.importHint())
	}
	return err
}

// recoverLost finds the object of a create that had no clear answer, and takes it into state.
func (c *creation) recoverLost(ctx context.Context) error {
	if c.resource.Naming.Find == nil || c.mayBeTaken {
		return retry.ErrUnverifiable
	}
	ctx, cancel := retry.WithGracePeriod(ctx, retry.InterruptGrace)
	defer cancel()
	var found *Operation
	var last error
	_ = retry.Call(ctx, func() (err error) { // The last real answer matters, not why the retries ended.
		if found, err = c.findMatching(ctx); err == nil && !found.claim() {
			err = notOurs{errClaimed}
		}
		if err == nil || last == nil || ctx.Err() == nil {
			last = err
		}
		return err
	}, retry.NotFoundFor(retry.ReplicaLagWindow))
	if last == nil {
		c.State, c.created, c.Notes, c.Memo = found.State, found.created, found.Notes, found.Memo
	}
	return last
}

// findMatching counts someone else's object as "not found": the request has had no effect that can be seen.
func (c *creation) findMatching(ctx context.Context) (*Operation, error) {
	found, err := c.find(ctx)
	if err != nil || c.generated {
		return found, err
	}
	compared := found.scratch()
	compared.expected = found.expected
	if len(c.Tags) > 0 { // Most finds do not read tags.
		whole := found.scratch()
		if err := guard.Recover(func() error { return whole.read(ctx) }); err != nil {
			return nil, err
		}
		compared.State["tags_all"] = whole.State["tags_all"]
	}
	if differing := compared.Mismatches(); len(differing) > 0 {
		return nil, notOurs{fmt.Errorf("%w: it has another %s", errNotOurs, strings.Join(differing, " and "))}
	}
	return found, nil
}

// own takes the object that a create call has returned. A call that returns an existing object may have returned someone
// else's if it had to be repeated, so then the object is compared too.
func (c *creation) own(ctx context.Context) error {
	var err error
	if c.ifExists() == CheckFirst && retry.WasRepeated(ctx) {
		_, err = c.findMatching(ctx)
	}
	if !errors.Is(err, errNotOurs) && c.claim() {
		return nil
	}
	c.State["id"] = nil
	return fmt.Errorf("AWS returned an existing %s", c.resource.Noun)
}

type notOurs struct{ reason error }

func (n notOurs) Error() string   { return n.reason.Error() }
func (n notOurs) Unwrap() []error { return []error{n.reason, retry.ErrNotFound} }

// Mismatches lists the arguments in which what has been read differs from what the create call carried.
// Tags that others have added do not count.
func (o *Operation) Mismatches() []string {
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(o.resource.Schema)), func(name string) bool {
		sentLater := slices.ContainsFunc(o.resource.AfterCreate, func(c Change) bool { return slices.Contains(c.Of, name) })
		return sentLater || name == "tags" || name == "tags_all" || o.showsPlan(name)
	})
	for key, sent := range o.Client.Tags.Managed(o.Tags) {
		if held, found := o.State.Map("tags_all")[key]; !found || held != sent {
			return append(differing, "set of tags")
		}
	}
	return differing
}

func (o *Operation) claimKey() ledger.Key {
	return ledger.Key{Kind: "claimed id", Region: o.Client.Region, Container: o.resource.Noun, Name: cmp.Or(o.importID(), o.ID())}
}

// claim records that this resource has the object, and reports false if another of this run has it and cannot share it.
func (o *Operation) claim() bool {
	return o.Client.Ledger.Update(o.claimKey(), func(f *ledger.Facts) { f.Owners++ }).Owners == 1 || o.ifExists() == Overwrite
}

// release frees the id of an object that has left the state, because a name can be used again.
func (o *Operation) release() {
	o.Client.Ledger.Update(o.claimKey(), func(f *ledger.Facts) { f.Owners = 0 })
}
