package resource

import (
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Pages makes a resource's List from a function that fetches one page. It stands in for the AWS SDK's
// paginators, which take their client as an interface and so link all of its methods into the binary.
func Pages(fetch func(token *string) (seeds []block.Block, next *string, err error)) iter.Seq2[block.Block, error] {
	return func(yield func(block.Block, error) bool) {
		var token *string
		for {
			seeds, next, err := fetch(token)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, seed := range seeds {
				if !yield(seed, nil) {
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
