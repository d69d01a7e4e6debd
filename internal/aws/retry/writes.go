package retry

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// Write is a call whose effect can be looked up when its answer is not clear.
type Write struct {
	Send func(context.Context) error
	// Verify returns nil if the call has taken effect, and ErrNotFound if it has not.
	Verify func() error
	// AtMostOnce is for a call that would do its work a second time. It is repeated only after Verify has seen that
	// it had no effect, and sent at most Attempts times. The AWS SDK repeats any other call by itself.
	AtMostOnce bool
	Attempts   int
}

// ErrUnverifiable is what Write.Verify returns when nothing can show whether the call has taken effect.
var ErrUnverifiable = errors.New("no way to tell it from another of its name")

// Unclear is the error of a Write that may have taken effect. Check is what Verify returned.
type Unclear struct{ Cause, Check error }

func (u *Unclear) Error() string { return u.Cause.Error() }
func (u *Unclear) Unwrap() error { return u.Cause }

// Do sends the call, and succeeds if AWS says so or if Verify sees its effect.
func (w Write) Do(ctx context.Context) error {
	for attempt := 1; ; attempt++ {
		tracked, writes := TrackWrites(ctx)
		writes.atMostOnce = w.AtMostOnce
		err := w.Send(tracked)
		if err == nil || !writes.MayHaveTakenEffect() {
			return err
		}
		check := w.Verify()
		if check == nil {
			return nil
		}
		pause, _ := Backoff{}.BackoffDelay(attempt, err) // It cannot fail.
		if !w.AtMostOnce || !IsNotFound(check) || attempt >= w.Attempts || Sleep(ctx, pause) != nil {
			return exhausted{&Unclear{err, check}}
		}
	}
}

// WriteTracker counts the requests that may have taken effect: all that AWS did not clearly refuse.
// A call's final error cannot tell, because the AWS SDK repeats a request whose reply was lost.
type WriteTracker struct {
	atMostOnce bool
	requests   atomic.Int32
}

type trackerKey struct{}

// TrackWrites returns a context whose requests are counted.
func TrackWrites(ctx context.Context) (context.Context, *WriteTracker) {
	tracker := &WriteTracker{}
	return context.WithValue(ctx, trackerKey{}, tracker), tracker
}

// Untracked returns a context for the reads inside a write, which must not count as requests that may have taken effect.
func Untracked(ctx context.Context) context.Context { return context.WithValue(ctx, trackerKey{}, nil) }

// Share counts under ctx the requests of a call that was made for several callers, under a tracker of its own.
func Share(ctx context.Context, shared *WriteTracker) {
	if tracker, tracked := ctx.Value(trackerKey{}).(*WriteTracker); tracked {
		tracker.requests.Add(shared.requests.Load())
	}
}

// WasRepeated reports whether more than one request under a tracked context went unrefused.
func WasRepeated(ctx context.Context) bool {
	tracker, tracked := ctx.Value(trackerKey{}).(*WriteTracker)
	return tracked && tracker.requests.Load() > 1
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
