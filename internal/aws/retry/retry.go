// Package retry polls and repeats calls on the caller's goroutine, where a panic can be recovered.
package retry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// How long each kind of passing error is given to pass. A resource's timeout ends any of them sooner.
const (
	// Moment is for an answer that is most likely true, and costly to believe wrongly.
	Moment = 1500 * time.Millisecond
	// Lag is for a read to catch up with a write that was made just before.
	Lag = 5 * time.Second
	// Propagation is for a change that one AWS service has to learn from another.
	Propagation = 2 * time.Minute
)

const (
	firstDelay   = 100 * time.Millisecond
	longestDelay = 10 * time.Second
)

// Until calls check at once, then ever less often, until it is done or fails, or ctx ends.
func Until(ctx context.Context, check func() (done bool, err error)) error {
	for delay := firstDelay; ; delay = min(2*delay, longestDelay) {
		if done, err := check(); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(delay):
		}
	}
}

// Transient is a kind of error that passes by itself.
type Transient struct {
	Is  func(error) bool
	For time.Duration
}

// On makes a Transient of the errors that wrap target.
func On(target error, window time.Duration) Transient {
	return Transient{func(err error) bool { return errors.Is(err, target) }, window}
}

// NotFoundFor treats "not found" as a stale answer for the given time.
func NotFoundFor(window time.Duration) Transient { return On(ErrNotFound, window) }

// Call repeats call while it fails with one of the given errors, or with an incomplete reply.
// Any other error is returned at once.
func Call(ctx context.Context, call func() error, transients ...Transient) error {
	transients = append(slices.Clip(transients), Transient{IsIncomplete, Moment})
	since := make([]time.Time, len(transients))
	var passing error
	err := Until(ctx, func() (bool, error) {
		err := call()
		kind := slices.IndexFunc(transients, func(t Transient) bool { return err != nil && t.Is(err) })
		if kind < 0 {
			return true, err
		}
		if since[kind].IsZero() {
			since[kind] = time.Now()
		}
		if time.Since(since[kind]) >= transients[kind].For {
			return true, err
		}
		passing = err
		return false, nil
	})
	if err != nil && passing != nil && ctx.Err() != nil {
		// Only the text: an interrupted wait must not pass for a "not found".
		return fmt.Errorf("%w, while retrying after: %s", context.Cause(ctx), passing.Error())
	}
	return err
}

// Poll is Until for an object that was just written: each check outlasts a stale "not found"
// and the given errors.
func Poll(ctx context.Context, check func() (done bool, err error), transients ...Transient) error {
	transients = append([]Transient{NotFoundFor(Propagation)}, transients...)
	return Until(ctx, func() (done bool, err error) {
		err = Call(ctx, func() (err error) { done, err = check(); return err }, transients...)
		return done, err
	})
}

// Remove deletes an object and sees it gone. Neither a success nor a "not found" from remove is
// taken on trust: the first can be an empty reply, and the second a stale one.
func Remove(ctx context.Context, remove, find func() error, transients ...Transient) error {
	errStillThere := errors.New("AWS accepted the delete, but the object is still there")
	return Call(ctx, func() error {
		var doubt []Transient
		if err := Call(ctx, remove, transients...); IsNotFound(err) {
			doubt = append(doubt, NotFoundFor(Moment))
		} else if err != nil {
			return err
		}
		switch err := Call(ctx, find, doubt...); {
		case err == nil:
			return errStillThere
		case IsNotFound(err):
			return nil
		default:
			return fmt.Errorf("checking that it is gone: %w", err)
		}
	}, On(errStillThere, Propagation))
}

// grace keeps an interrupted operation's last call within the two seconds that Ctrl-C may take.
const grace = 1500 * time.Millisecond

// Outlast returns a context that ends a moment after ctx does, for a call that tidies up.
func Outlast(ctx context.Context) (context.Context, context.CancelFunc) {
	outlasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return outlasting, func() { stop(); cancel() }
}
