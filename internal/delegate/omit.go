package delegate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// omissions are patterns for the types of stock's that Terraform is not told of. Terraform decodes every schema
// in every command, and a few types are most of stock's. Only the user can choose them, because a type
// that no configuration names may still be in a state.
//
// An entry that starts with ! keeps the type of that name, whatever the patterns.
type omissions []string

func (o omissions) covers(name string) bool {
	return !slices.Contains(o, "!"+name) && slices.ContainsFunc(o, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // A malformed pattern matches nothing, so check refuses it.
		return matched
	})
}

// check refuses a pattern that means none of stock's types.
func (o omissions) check(stock []string) error {
	for _, pattern := range o {
		if !strings.HasPrefix(pattern, "!") && !slices.ContainsFunc(stock, func(address string) bool {
			return omissions{pattern}.covers(strings.TrimPrefix(address, ownership.DataPrefix))
		}) {
			return fmt.Errorf("%s has %q, but the stock provider in %s has no such type. "+
				"Give names or patterns such as aws_quicksight_*, with commas between them", names.StockOmitVariable, pattern, names.StockVariable)
		}
	}
	return nil
}

// descriptionWithout is description less the omitted types.
func (s *stock) descriptionWithout(ctx context.Context, m method, omitted omissions) ([]byte, error) {
	if len(omitted) == 0 {
		return s.description(ctx, m)
	}
	name := fmt.Sprintf("%s%x-%s", runPrefix, sha256.Sum256([]byte(strings.Join(omitted, ","))), m.Name())
	return s.cache.load(name, func() ([]byte, error) {
		reply, err := s.decoded(ctx, m)
		if err != nil {
			return nil, err
		}
		keepTypes(reply, func(_, name string) bool { return !omitted.covers(name) })
		return proto.Marshal(reply.Interface())
	})
}
