package retry

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// Doubt counts the requests that may have taken effect: all that AWS did not clearly refuse.
// A call's final error cannot tell, because the AWS SDK repeats a request whose reply was lost.
type Doubt struct{ requests atomic.Int32 }

type doubtKey struct{}

// Watch returns a context whose requests are counted.
func Watch(ctx context.Context) (context.Context, *Doubt) {
	doubt := &Doubt{}
	return context.WithValue(ctx, doubtKey{}, doubt), doubt
}

// MayHaveTakenEffect reports whether any request under the watched context went unrefused.
func (d *Doubt) MayHaveTakenEffect() bool { return d.requests.Load() > 0 }

// CountDoubts is the AWS SDK option that Watch relies on.
func CountDoubts(stack *middleware.Stack) error {
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("CountDoubts", countDoubt), middleware.Before)
}

func countDoubt(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
	doubt, watched := ctx.Value(doubtKey{}).(*Doubt)
	if !watched {
		return next.HandleDeserialize(ctx, in)
	}
	doubt.requests.Add(1) // Before the request, so that a panic in it counts.
	out, metadata, err := next.HandleDeserialize(ctx, in)
	if isRefusal(out.RawResponse, err) {
		doubt.requests.Add(-1)
	}
	return out, metadata, err
}

func isRefusal(raw any, err error) bool {
	response, _ := raw.(*smithyhttp.Response)
	if failure, ok := errors.AsType[*smithyhttp.ResponseError](err); ok {
		response = failure.Response
	}
	return response != nil && response.Response != nil &&
		response.StatusCode >= http.StatusBadRequest && response.StatusCode < http.StatusInternalServerError
}
