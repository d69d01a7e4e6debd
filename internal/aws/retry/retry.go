// Package retry polls and repeats calls on the caller's goroutine, where a panic can be recovered.
package retry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
)

// Transient is a kind of error that passes by itself, and the time that it is given.
type Transient struct {
	Is  func(error) bool
	For time.Duration
}

// On makes a Transient of the errors that wrap target.
func On(target error, window time.Duration) Transient {
	return Transient{func(err error) bool { return errors.Is(err, target) }, window}
}

// OnCode makes a Transient of the AWS errors that have one of the codes.
func OnCode(window time.Duration, codes ...string) Transient {
	return Transient{func(err error) bool { return tfawserr.ErrCodeEquals(err, codes...) }, window}
}

// OnMessage makes a Transient of the AWS errors that have the code and one of the phrases.
func OnMessage(window time.Duration, code string, phrases ...string) Transient {
	return Transient{func(err error) bool { return tfawserr.ErrMessageContainsAny(err, code, phrases...) }, window}
}

// NotFoundFor treats "not found" as a stale answer for the given time.
func NotFoundFor(window time.Duration) Transient { return On(ErrNotFound, window) }

// exhausted is an error that has outlasted its window. An enclosing Call does not repeat it.
type exhausted struct{ error }

func (e exhausted) Unwrap() error { return e.error }

// Call repeats call while it fails with one of the given errors, or with an incomplete reply.
// The first Transient that matches sets the window. Any other error is returned at once.
func Call(ctx context.Context, call func() error, transients ...Transient) error {
	transients = append(slices.Clip(transients), On(ErrIncomplete, RecheckWindow))
	since := make([]time.Time, len(transients))
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := call()
		if _, final := errors.AsType[exhausted](err); err == nil || final {
			return err
		}
		kind := slices.IndexFunc(transients, func(t Transient) bool { return t.Is(err) })
		if kind < 0 {
			return err
		}
		if since[kind].IsZero() {
			since[kind] = time.Now()
		}
		window := transients[kind].For
		if window == UntilTimeout {
			window = Timeout(ctx)
		}
		left := window - time.Since(since[kind])
		if left <= 0 {
			return exhausted{err}
		}
		if cause := Sleep(ctx, min(pause, left)); cause != nil {
			// Only the text is kept: an interrupted wait must not pass for a "not found".
			return fmt.Errorf("%w, while retrying after: %s", cause, err.Error())
		}
	}
}

// Sleep waits, and returns the cause if ctx ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(duration):
		return nil
	}
}

// Remove deletes an object and sees it gone. Neither a success nor a "not found" from remove is
// taken on trust: the first can be an empty reply, and the second a stale one.
func Remove(ctx context.Context, remove, find func() error, transients ...Transient) error {
	errStillThere := errors.New("AWS accepted the delete, but the object is still there")
	// A "not found" ends the delete at once, even where it is a Transient of the type's other writes.
	transients = append([]Transient{NotFoundFor(0)}, transients...)
	return Call(ctx, func() error {
		var stale []Transient
		if err := Call(ctx, remove, transients...); IsNotFound(err) {
			stale = append(stale, NotFoundFor(RecheckWindow))
		} else if err != nil {
			return err
		}
		switch err := Call(ctx, find, stale...); {
		case err == nil:
			return errStillThere
		// A permission that depends on the object's tags ends with the object.
		case IsNotFound(err), IsDenied(err):
			return nil
		default:
			return fmt.Errorf("checking that it is gone: %w", err)
		}
	}, On(errStillThere, ExistenceWindow))
}
