package resource

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// creation is one create, with what is known about the name before it.
type creation struct {
	*Operation
	// generated says that the name is random, so that no one else's object can have it.
	generated bool
	// mayBeTaken says that the check before the create has not found the name free.
	mayBeTaken bool
	// untagged are the tags that AWS has refused in the create call.
	untagged map[string]string
}

func create(ctx context.Context, o *Operation) error {
	c := &creation{Operation: o, generated: o.generateName()}
	unlock, err := o.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	replacesDeleted := o.Client.Ledger.Facts(o.key()).Deleted
	defer o.noteWritten()

	if err := c.checkAndSend(ctx); err != nil {
		return err
	}
	o.createdInThisRun().add(o.resource.asSuccessor(o.Planned))
	if err := c.complete(ctx); err != nil || !replacesDeleted {
		return err
	}
	return o.restoreDependents(ctx)
}

func (c *creation) checkAndSend(ctx context.Context) error {
	exists := c.ifExists()
	if c.generated || c.resource.Naming.Find == nil || exists == Overwrite || exists == Duplicate {
		return c.sendOrRecover(ctx)
	}
	free, checkErr := c.checkName(ctx)
	if c.mayBeTaken = !free; checkErr != nil && (exists == CheckFirst || !errors.Is(checkErr, errNameTaken)) {
		return checkErr
	}
	err := c.sendOrRecover(ctx)
	if _, panicked := errors.AsType[*guard.Panic](err); err != nil && checkErr != nil && !panicked {
		return checkErr
	}
	return err
}

// complete sends what the create call could not carry, and reads the object back.
func (c *creation) complete(ctx context.Context) error {
	if err := c.retag(ctx, nil, c.untagged); err != nil {
		return err
	}
	if _, err := c.send(ctx, c.resource.AfterCreate); err != nil {
		return err
	}
	err := c.readBack(ctx)
	if retry.IsNotFound(err) && c.ifExists() == Overwrite {
		c.State["id"] = nil // It never appeared, and the next create takes it over if it does.
	}
	return err
}

// sendWithTags creates with the planned tags or, where AWS refuses those in a create, without them.
func (c *creation) sendWithTags(ctx context.Context) error {
	transients := c.resource.Recovery.Transients
	if c.ifExists() == Duplicate {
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
		c.Tags, c.untagged = c.Client.Tags.Initial(c.Planned.Map("tags")), nil
	}
	err := send()
	if len(c.Tags) > 0 && c.ID() == "" && c.refusesTaggedCreate(err) {
		c.Tags, c.untagged = nil, c.Tags
		err = send()
	}
	if err != nil {
		return err
	}
	return c.own(ctx)
}

// recreate makes an object again that this apply has deleted from under its resource.
func (r *served) recreate(ctx context.Context, client *conns.Client, planned, config block.Block) (*Operation, error) {
	o, _ := r.newOperation(client, nil) // Only a prior state can name a bad region.
	o.Planned, o.Config = maps.Clone(planned), config
	o.Planned["id"] = block.Unknown
	return o, o.apply(ctx)
}
