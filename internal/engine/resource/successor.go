package resource

import (
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

// tracksWriters reports whether two resources of the type can be one object in AWS, which has one set of settings and no count.
func (t *Type) tracksWriters() bool { return t.OnNamesake == Overwrites && t.LockName != nil }

// asWriter runs a create or an update, and records that the object now belongs to this resource.
func asWriter(write Func) Func {
	return func(ctx context.Context, o *Operation) error {
		if !o.resource.tracksWriters() {
			return write(ctx, o)
		}
		o.generateName()
		entry, err := o.Hold(ctx, o.lockName())
		if err != nil {
			return err
		}
		defer entry.Release()
		o.NameWasWritten = entry.Written
		defer func() { entry.Written = entry.Written || o.ID() != "" }()
		return write(ctx, o)
	}
}

// noteCreate records that this run plans to create an object, for CreatesAnew.
func (r *served) noteCreate(p *Planning) {
	o := &Operation{Client: p.Client, State: p.Desired, resource: r}
	p.Client.Ledger.Entry(o.ledgerKey(o.lockName())).CreatePlanned.Store(true)
}

// CreatesAnew reports whether this run has planned to create or replace the regional object that has the Noun and LockName.
// Terraform plans in the order of dependencies, so it is sure to be known only of an object that the resource refers to.
func (p *Planning) CreatesAnew(noun, lockName string) bool {
	return p.Client.Ledger.Entry(ledger.Key{Type: noun, Region: p.Client.Region, Name: lockName}).CreatePlanned.Load()
}
