// Package ledger keeps track of what one run of the provider has planned and written. Terraform does not
// know when two resources, or a resource and its replacement, are one object in AWS.
package ledger

import (
	"context"
	"sync"
	"sync/atomic"
)

// Ledger is ready to use as its zero value.
type Ledger struct {
	mutex   sync.Mutex
	entries map[Key]*Entry
	records sync.Map
}

// Key names an object. Region is empty for a global one.
type Key struct{ Type, Region, Name string }

// Entry is the record of one object. Only its holder may use Written.
type Entry struct {
	// Written says that a resource has written the object in this run.
	Written bool
	// Deleted says that a resource has deleted it in this run.
	Deleted atomic.Bool
	// CreatePlanned says that a resource has planned to create it in this run.
	CreatePlanned atomic.Bool

	held chan struct{}
}

// Entry returns the record of an object without holding it.
func (l *Ledger) Entry(key Key) *Entry {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.entries == nil {
		l.entries = map[Key]*Entry{}
	}
	if l.entries[key] == nil {
		l.entries[key] = &Entry{held: make(chan struct{}, 1)}
	}
	return l.entries[key]
}

// Hold waits until no other operation works on the object. The caller must call Release.
func (l *Ledger) Hold(ctx context.Context, key Key) (*Entry, error) {
	entry := l.Entry(key)
	select {
	case entry.held <- struct{}{}:
		return entry, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Release lets the next operation have the object.
func (e *Entry) Release() { <-e.held }

// Record returns what a resource type keeps about an object beyond an Entry. It starts as the zero T,
// and must do its own locking.
func Record[T any](l *Ledger, key Key) *T {
	stored, _ := l.records.LoadOrStore(key, new(T))
	record, _ := stored.(*T) // Each Key.Type has one T.
	return record
}
