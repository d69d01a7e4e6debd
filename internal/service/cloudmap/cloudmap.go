// Package cloudmap holds what the Cloud Map types share: operations, tags and the look-up of namespaces.
package cloudmap

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// The error codes for what does not exist.
const (
	NoNamespace = "NamespaceNotFound"
	NoResource  = "ResourceNotFoundException"
)

// Progress is what the steps of a create pass on, in Operation.Memo.
type Progress struct {
	// Token is the create's CreatorRequestId. Cloud Map keeps it, so it tells whose an object is after a lost reply.
	Token string
	// Operation is nil if the reply was lost.
	Operation *string
}

// ProgressOf returns the progress of a create, which the first call begins.
func ProgressOf(o *resource.Operation) *Progress {
	if o.Memo == nil {
		o.Memo = &Progress{Token: "terraform-" + rand.Text()}
	}
	return block.As[*Progress](o.Memo)
}

// Await waits for an operation to end, and returns its failure.
func Await(ctx context.Context, client *conns.Client, id *string) error {
	return Watch(ctx, client, id, func(types.Operation) bool { return false })
}

// Watch is Await that also ends once the operation has shown enough.
func Watch(ctx context.Context, client *conns.Client, id *string, enough func(types.Operation) bool) error {
	if id == nil {
		return retry.ErrIncomplete
	}
	err := retry.Poll(retry.Untracked(ctx), func(ctx context.Context) (bool, error) {
		out, err := conns.CloudMap(client).GetOperation(ctx, &api.GetOperationInput{OperationId: id})
		switch {
		case err != nil:
			return false, retry.NotFoundOn(err, "OperationNotFound")
		case out.Operation == nil || out.Operation.Status == "":
			return false, retry.ErrIncomplete
		case enough(*out.Operation):
			return true, nil
		case out.Operation.Status == types.OperationStatusFail:
			return false, fmt.Errorf("it failed with %s: %s", aws.ToString(out.Operation.ErrorCode), aws.ToString(out.Operation.ErrorMessage))
		}
		return out.Operation.Status == types.OperationStatusSuccess, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the operation %s: %w", *id, err)
	}
	return nil
}

// Started returns the operation that a call has started. If the call is refused because it
// repeats one whose reply was lost, it returns the operation of that one.
func Started(id func() *string, err error) (*string, error) {
	if duplicate, is := errors.AsType[*types.DuplicateRequest](err); is && duplicate.DuplicateOperationId != nil {
		return duplicate.DuplicateOperationId, nil
	}
	if err != nil {
		return nil, err
	}
	return id(), nil
}

// Some joins the first few names, for a message.
func Some(names []string) string {
	const most = 10
	if slices.Sort(names); len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
