package guard

import (
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// Panic is a recovered panic.
type Panic struct {
	value any
	stack []byte
}

// Recover calls f and returns its panic, if it has one, as an error.
func Recover(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{value, debug.Stack()}
		}
	}()
	return f()
}

func (p *Panic) Error() string { return fmt.Sprintf("the provider panicked: %v", p.value) }

// Detail tells the user whose fault it is, with what a bug report needs.
func (p *Panic) Detail() string {
	return "This is a bug in the provider. Only this operation was affected. Please report it with this trace:\n\n" + string(p.stack)
}

// Concurrently makes the calls at the same time, and returns a panic of one of them as an error.
func Concurrently(calls ...func()) error {
	var group errgroup.Group
	for _, call := range calls {
		group.Go(func() error { return Recover(func() error { call(); return nil }) })
	}
	return group.Wait()
}
