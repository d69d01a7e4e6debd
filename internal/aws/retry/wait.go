package retry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// ErrTimeout is wrapped by the error of a wait that has run out of time.
var ErrTimeout = errors.New("timeout")

type timeoutKey struct{}

// retriedKey holds the last error that the AWS SDK retried in a check. The SDK forgets it when the context ends.
type retriedKey struct{}

// WithTimeout gives each wait under ctx the whole timeout, as hashicorp/aws does. It sets no deadline.
func WithTimeout(ctx context.Context, timeout time.Duration) context.Context {
	return context.WithValue(ctx, timeoutKey{}, timeout)
}

// Timeout returns the time that each wait under ctx has.
func Timeout(ctx context.Context) time.Duration {
	timeout, _ := ctx.Value(timeoutKey{}).(time.Duration)
	return cmp.Or(timeout, DefaultTimeout)
}

// Until calls check at once, then ever less often, until it is done or fails, or the timeout has passed.
func Until(ctx context.Context, check func(context.Context) (done bool, err error)) error {
	timeout, start := Timeout(ctx), time.Now()
	timedOut := fmt.Errorf("%w after %s", ErrTimeout, timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout+LastCheckGrace, timedOut)
	defer cancel()
	var retried atomic.Pointer[error]
	ctx = context.WithValue(ctx, retriedKey{}, &retried)
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		retried.Store(nil)
		done, err := check(ctx)
		left := timeout - time.Since(start)
		switch {
		case err != nil && ctx.Err() != nil && retried.Load() != nil:
			return fmt.Errorf("%w, while retrying after: %s", context.Cause(ctx), (*retried.Load()).Error())
		case err != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case done || err != nil:
			return err
		case left <= 0:
			return timedOut
		}
		if err := Sleep(ctx, min(pause, left)); err != nil {
			return err
		}
	}
}

// Poll is Until for an object that was just written: each check waits out a stale "not found"
// and the given errors.
func Poll(ctx context.Context, check func(context.Context) (done bool, err error), transients ...Transient) error {
	transients = append(slices.Clip(transients), NotFoundFor(UntilTimeout))
	return Until(ctx, func(ctx context.Context) (done bool, err error) {
		err = Call(ctx, func() (err error) { done, err = check(ctx); return err }, transients...)
		return done, err
	})
}

// WithGracePeriod returns a context that ends some time after ctx does, for calls that tidy up after Ctrl-C.
func WithGracePeriod(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	extended, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { cancel(context.Cause(ctx)) }) })
	return extended, func() { stop(); cancel(nil) }
}
