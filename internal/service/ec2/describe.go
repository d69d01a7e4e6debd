package ec2

import (
	"context"
	"iter"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Request is what every Describe call takes.
type Request struct {
	IDs     []string
	Filters []types.Filter
	Token   *string
}

// Finder looks up one kind of object.
type Finder[T any] struct {
	// Page makes one Describe call.
	Page func(context.Context, *conns.Client, Request) (items []T, next *string, err error)
	// IDFilter names the filter that tests ids, and NotFound lists the codes that refuse a missing one.
	IDFilter string
	NotFound []string
	ID       func(T) *string
	// IsWhole tells an object from what a partial reply has left of it.
	IsWhole func(T) bool
}

// mostFilterValues is EC2's limit for one call.
const mostFilterValues = 200

// Each yields the objects that match, page by page.
func (f *Finder[T]) Each(ctx context.Context, client *conns.Client, request Request) iter.Seq2[T, error] {
	return resource.Pages(f.pages(ctx, client, request))
}

// All returns the objects that match.
func (f *Finder[T]) All(ctx context.Context, client *conns.Client, request Request) ([]T, error) {
	return resource.AllPages(f.pages(ctx, client, request))
}

// AllOrNone asks again for a moment before it believes that nothing matches: the objects may have just been made.
func (f *Finder[T]) AllOrNone(ctx context.Context, client *conns.Client, filters []types.Filter) (found []T, err error) {
	err = retry.Call(ctx, func() (err error) {
		if found, err = f.All(ctx, client, Request{Filters: filters}); err == nil && len(found) == 0 {
			return retry.ErrNotFound
		}
		return err
	}, retry.NotFoundFor(retry.RecheckWindow))
	if retry.IsNotFound(err) {
		return nil, nil
	}
	return found, err
}

func (f *Finder[T]) pages(ctx context.Context, client *conns.Client, request Request) func(*string) ([]T, *string, error) {
	return func(token *string) ([]T, *string, error) {
		request.Token = token
		items, next, err := f.Page(ctx, client, request)
		if err == nil && (items == nil || slices.ContainsFunc(items, func(item T) bool { return f.ID(item) == nil || !f.IsWhole(item) })) {
			err = retry.ErrIncomplete
		}
		return items, next, retry.NotFoundOn(err, f.NotFound...)
	}
}

// Only returns the one object that matches. Look-ups by id alone are joined.
func (f *Finder[T]) Only(ctx context.Context, client *conns.Client, id string, filters ...types.Filter) (T, error) {
	if id == "" || len(filters) > 0 {
		return f.only(ctx, client, id, filters...)
	}
	one := func(ctx context.Context, client *conns.Client, id string) (T, error) { return f.only(ctx, client, id) }
	return batch.Batcher[T]{Size: mostFilterValues, One: one, Many: f.many}.Get(ctx, client, id)
}

func (f *Finder[T]) only(ctx context.Context, client *conns.Client, id string, filters ...types.Filter) (only T, err error) {
	request := Request{Filters: filters}
	if id != "" {
		request.IDs = []string{id}
	}
	matches, err := f.All(ctx, client, request)
	if err != nil {
		return only, err
	}
	return resource.OnlyMatch(matches)
}

// many asks with a filter, because one missing id in a list of ids fails the whole call.
func (f *Finder[T]) many(ctx context.Context, client *conns.Client, ids []string) map[string]T {
	matches, _ := f.All(retry.Optional(ctx), client, Where(f.IDFilter, ids...)) // On an error, each caller asks again alone.
	found := map[string]T{}
	for _, match := range matches {
		found[*f.ID(match)] = match
	}
	return found
}
