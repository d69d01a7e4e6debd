// Package ledger keeps track of what one run of the provider has written. Terraform does not know
// when two resources, or a resource and its replacement, are one object in AWS.
package ledger

import (
	"context"
	"sync"
)

// Ledger is ready to use as its zero value.
type Ledger struct {
	mutex   sync.Mutex
	entries map[string]*Entry
}

// Entry is the record of one object. Only its holder may use it.
type Entry struct {
	// Written says that a resource has written the object in this run.
	Written bool
	// Deleted says that a resource has deleted it in this run.
	Deleted bool
	held    chan struct{}
}

// Hold waits until no other operation works on the object. The caller must call Release.
func (l *Ledger) Hold(ctx context.Context, object string) (*Entry, error) {
	l.mutex.Lock()
	if l.entries == nil {
		l.entries = map[string]*Entry{}
	}
	entry := l.entries[object]
	if entry == nil {
		entry = &Entry{held: make(chan struct{}, 1)}
		l.entries[object] = entry
	}
	l.mutex.Unlock()

	select {
	case entry.held <- struct{}{}:
		return entry, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Release lets the next operation have the object.
func (e *Entry) Release() { <-e.held }
