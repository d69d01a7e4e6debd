package retry

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// WriteTracker counts the requests that may have taken effect: all that AWS did not clearly refuse.
// A call's final error cannot tell, because the AWS SDK repeats a request whose reply was lost.
type WriteTracker struct {
	// AtMostOnce stops the AWS SDK from repeating such a request, for a call that would make a second object.
	AtMostOnce bool
	requests   atomic.Int32
}

type trackerKey struct{}

// TrackWrites returns a context whose requests are counted.
func TrackWrites(ctx context.Context) (context.Context, *WriteTracker) {
	tracker := &WriteTracker{}
	return context.WithValue(ctx, trackerKey{}, tracker), tracker
}

// MayHaveTakenEffect reports whether any request under the tracked context went unrefused.
func (t *WriteTracker) MayHaveTakenEffect() bool { return t.requests.Load() > 0 }

// CountWrites is the AWS SDK option that TrackWrites relies on.
func CountWrites(stack *middleware.Stack) error {
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("CountWrites", countWrite), middleware.Before)
}

func countWrite(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
	tracker, tracked := ctx.Value(trackerKey{}).(*WriteTracker)
	if !tracked {
		return next.HandleDeserialize(ctx, in)
	}
	tracker.requests.Add(1) // Before the request, so that a panic in it counts.
	out, metadata, err := next.HandleDeserialize(ctx, in)
	if isRefusal(out.RawResponse, err) {
		tracker.requests.Add(-1)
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
