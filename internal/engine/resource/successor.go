package resource

import (
	"context"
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
