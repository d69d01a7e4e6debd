package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

var (
	errOldValues   = errors.New("AWS still reports the values from before")
	errOtherValues = errors.New("AWS reports other values")
)

// readBack reads after a write, again while the answer is stale. If AWS never shows what it
// accepted, state gets what it does show, with a warning: the next plan then has the difference.
func (o *Operation) readBack(ctx context.Context) error {
	var differing []string
	err := retry.Call(ctx, func() error {
		if err := o.read(ctx); err != nil {
			return err
		}
		switch differing = o.differences(); {
		case len(differing) == 0:
			return nil
		case o.resource.Recovery.EventuallyConsistent || slices.ContainsFunc(differing, o.showsPrior):
			return errOldValues
		default:
			return errOtherValues // Most likely AWS's own rewrite, which no wait will change.
		}
	}, retry.NotFoundFor(retry.ExistenceWindow), retry.On(errOldValues, retry.ReadAfterWriteWindow), retry.On(errOtherValues, retry.ReplicaLagWindow))
	switch {
	case errors.Is(err, errOldValues), errors.Is(err, errOtherValues):
		o.Warn(differing[0], "AWS does not show what was applied",
			"AWS accepted the change to %s %q, but still reports other values for %s. State holds what AWS reports.",
			o.resource.Noun, o.ID(), strings.Join(differing, ", "))
	case err != nil:
		return fmt.Errorf("reading it back: %w", err)
	}
	return nil
}

// differences lists the changed arguments whose state is not what was planned.
func (o *Operation) differences() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.resource.Schema)), func(name string) bool {
		return !o.Changed(name) || o.showsPlan(name)
	})
}

func (o *Operation) showsPlan(name string) bool {
	return slices.Contains(o.expected, name) || o.resource.shape().Shows(name, o.State[name], o.Prior[name], o.Planned[name])
}

func (o *Operation) showsPrior(name string) bool {
	return o.Prior != nil && o.resource.shape().Equal(name, o.Prior[name], o.State[name])
}
