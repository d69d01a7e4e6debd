package retry

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdkretry "github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go/middleware"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
)

// optionalRetries is how often the calls under one Optional context are repeated after a failure other than a throttle.
const optionalRetries = 4

type optionalKey struct{}

// Optional returns a context for calls that the provider can do without. The AWS SDK waits out
// a throttle under it as usual, but soon gives up on an endpoint that fails in any other way.
func Optional(ctx context.Context) context.Context {
	return context.WithValue(ctx, optionalKey{}, new(atomic.Int32))
}

// Backoff paces the AWS SDK's retries.
type Backoff struct{}

// BackoffDelay doubles with each attempt, and adds up to as much again at random.
func (Backoff) BackoffDelay(attempt int, err error) (time.Duration, error) {
	first := firstBackoff
	if isThrottle(err) {
		first = firstThrottleBackoff
	}
	least := min(first<<min(max(attempt-1, 0), 16), longestBackoff)
	return least + rand.N(least), nil
}

func isThrottle(err error) bool {
	return sdkretry.IsErrorThrottles(sdkretry.DefaultThrottles).IsErrorThrottle(err).Bool()
}

// Limit adds to the AWS SDK's retryer the limits that a call's context sets.
func Limit(next aws.Retryer) aws.Retryer {
	if current, ok := next.(aws.RetryerV2); ok {
		return limited{current}
	}
	return next
}

type limited struct{ aws.RetryerV2 }

// IsErrorRetryable leaves out a full CloudWatch Logs quota, which has the code of a throttle and does not pass.
func (r limited) IsErrorRetryable(err error) bool {
	return !tfawserr.ErrMessageContains(err, "LimitExceededException", "Resource limit exceeded") && r.RetryerV2.IsErrorRetryable(err)
}

// GetRetryToken refuses a retry that Optional or TrackWrites rules out.
func (r limited) GetRetryToken(ctx context.Context, err error) (func(error) error, error) {
	if retried, waiting := ctx.Value(retriedKey{}).(*atomic.Pointer[error]); waiting {
		retried.Store(&err)
	}
	if retries, optional := ctx.Value(optionalKey{}).(*atomic.Int32); optional && !isThrottle(err) && retries.Add(1) > optionalRetries {
		return nil, errors.New("not tried again")
	}
	if writes, tracked := ctx.Value(trackerKey{}).(*WriteTracker); tracked && writes.atMostOnce && writes.MayHaveTakenEffect() {
		return nil, errors.New("not sent again, as it may have taken effect")
	}
	return r.RetryerV2.GetRetryToken(ctx, err)
}

// NameCauses is the AWS SDK option that makes a call which its context ended say why, in place of "context canceled".
func NameCauses(stack *middleware.Stack) error {
	return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("NameCauses", nameCause), middleware.Before)
}

func nameCause(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
	out, metadata, err := next.HandleInitialize(ctx, in)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = context.Cause(ctx)
	}
	return out, metadata, err
}
