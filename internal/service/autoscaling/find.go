package autoscaling

import (
	"context"
	"iter"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Finder looks objects up by name within a scope, and joins the look-ups that share one.
type Finder[T any] struct {
	// Page makes one Describe call.
	Page func(ctx context.Context, client *conns.Client, scope Target, names []string, token *string) (items []T, next *string, err error)
	// Name returns nil for what a partial reply has left of an object.
	Name func(T) *string
}

// mostNames is the limit of each Describe call.
const mostNames = 50

// Each yields the objects of a scope that have one of the names, or all of them.
func (f *Finder[T]) Each(ctx context.Context, client *conns.Client, within Target, names ...string) iter.Seq2[T, error] {
	return resource.Pages(func(token *string) (items []T, next *string, err error) {
		err = retry.Call(ctx, func() error {
			items, next, err = f.Page(ctx, client, within, names, token)
			if err == nil && (items == nil || slices.ContainsFunc(items, func(item T) bool { return f.Name(item) == nil })) {
				return retry.ErrIncomplete
			}
			return err
		}, AlarmsUnreachable)
		return items, next, err
	})
}

// AlarmsUnreachable is AWS's failure to reach a policy's alarms with a role that was just made.
var AlarmsUnreachable = retry.OnCode(retry.PropagationWindow, "FailedResourceAccessException")

// Get returns one object.
func (f *Finder[T]) Get(ctx context.Context, client *conns.Client, within Target, name string) (T, error) {
	return batch.Batcher[T]{
		Scope: within.String(), Size: mostNames,
		One: func(ctx context.Context, client *conns.Client, name string) (T, error) {
			return f.one(ctx, client, within, name)
		},
		Many: func(ctx context.Context, client *conns.Client, names []string) map[string]T {
			return f.many(ctx, client, within, names)
		},
	}.Get(ctx, client, name)
}

func (f *Finder[T]) one(ctx context.Context, client *conns.Client, within Target, name string) (none T, _ error) {
	for item, err := range f.Each(ctx, client, within, name) {
		if err != nil || *f.Name(item) == name {
			return item, err
		}
	}
	return none, retry.ErrNotFound
}

func (f *Finder[T]) many(ctx context.Context, client *conns.Client, within Target, names []string) map[string]T {
	found := map[string]T{}
	for item, err := range f.Each(retry.Optional(ctx), client, within, names...) {
		if err == nil { // Otherwise each caller asks again alone.
			found[*f.Name(item)] = item
		}
	}
	return found
}
