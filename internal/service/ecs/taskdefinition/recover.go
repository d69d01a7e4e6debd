package taskdefinition

import (
	"cmp"
	"context"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// newestBefore is the family's newest active revision before the first request, or why it could not be read.
type newestBefore struct {
	revision int32
	err      error
}

func noteNewestRevision(ctx context.Context, o *resource.Operation) {
	if o.Memo != nil {
		return
	}
	var before newestBefore
	before.revision, before.err = newestRevision(retry.Optional(retry.Untracked(ctx)), o)
	o.Memo = before
}

// newestRevision is 0 for a family that has no active revision.
func newestRevision(ctx context.Context, o *resource.Operation) (revision int32, _ error) {
	err := retry.Call(ctx, func() error {
		out, err := ecs.DescribeTaskDefinition(ctx, o.Client, o.Planned.String("family"), false)
		if err == nil {
			revision = out.TaskDefinition.Revision
		}
		return err
	})
	if retry.IsNotFound(err) {
		return 0, nil
	}
	return revision, err
}

// mostSearched bounds the search in a family whose many revisions are all inactive.
const mostSearched = 25

// findRegistered looks for the planned revision among those that are new since the first request. A pipeline may have added others.
func findRegistered(ctx context.Context, o *resource.Operation) error {
	before := block.As[newestBefore](o.Memo)
	if before.err != nil {
		return fmt.Errorf("%w, as the family could not be read before: %s", retry.ErrUnverifiable, before.err.Error())
	}
	newest, err := newestRevision(ctx, o)
	for revision := newest; revision > max(before.revision, newest-mostSearched); revision-- {
		err := readActive(ctx, o, fmt.Sprintf("%s:%d", o.Planned.String("family"), revision))
		if err == nil && len(o.Mismatches()) == 0 || err != nil && !retry.IsNotFound(err) {
			return err
		}
	}
	return cmp.Or(err, retry.ErrNotFound)
}
