package resource

import (
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Pages yields the items of a paged call, given a function that fetches one page. It stands in for the AWS SDK's
// paginators, which take their client as an interface and so link all of its methods into the binary.
func Pages[T any](fetch func(token *string) (items []T, next *string, err error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var token *string
		for {
			items, next, err := fetch(token)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
			if aws.ToString(next) == "" || aws.ToString(next) == aws.ToString(token) {
				return
			}
			token = next
		}
	}
}

// AllPages returns the items of every page.
func AllPages[T any](fetch func(token *string) (items []T, next *string, err error)) (all []T, err error) {
	for item, err := range Pages(fetch) {
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

// Fetched yields the items of a look-up that has already fetched all of its pages, or its error.
func Fetched[T any](items []T, err error) iter.Seq2[T, error] {
	return Pages(func(*string) ([]T, *string, error) { return items, nil, err })
}

// Seeds makes List.Each of the items of a paged call. It leaves out those for which seed returns nil.
func Seeds[T any](items iter.Seq2[T, error], seed func(T) block.Block) iter.Seq2[block.Block, error] {
	return func(yield func(block.Block, error) bool) {
		for item, err := range items {
			if err != nil {
				yield(nil, err)
				return
			}
			if state := seed(item); state != nil && !yield(state, nil) {
				return
			}
		}
	}
}
