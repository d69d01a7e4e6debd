// Package ledger keeps track of what one run of the provider has planned and written. Terraform does not
// know when two resources, or a resource and its replacement, are one object in AWS.
//
// A plan and its apply are two runs. A run hears only of the resources that Terraform has come to,
// and an apply only of those that change, so a fact that is missing proves nothing.
package ledger

import (
	"context"
	"reflect"
	"sync"
)

// Ledger is ready to use as its zero value.
type Ledger struct {
	mutex   sync.Mutex
	facts   map[Key]Facts
	records sync.Map
}

// Kind is a kind of object in AWS. A service's package declares those that more than one resource type knows.
type Kind string

// Key names an object.
type Key struct {
	Kind Kind
	// Region is empty for a global object.
	Region string
	// Container names the object that this one is a part of, if that can also list its parts inline: a rule's security group.
	Container string
	Name      string
}

// In returns the key of the object in a region.
func (k Key) In(region string) Key {
	k.Region = region
	return k
}

// Facts are what the run knows about one object.
type Facts struct {
	// CreatePlanned says that a resource is to create or replace it.
	CreatePlanned bool
	// DeletePlanned says that a resource is to delete it, or has begun to.
	DeletePlanned bool
	// Written and Deleted say what this run last did to it.
	Written, Deleted bool
	// SkipDestroy is the argument skip_destroy of the resource that has written it.
	SkipDestroy bool
	// Owners counts the resources that manage it. For a container, it counts those that manage its parts.
	Owners int
	// Wanted says that a resource which already has the object stays in the configuration.
	Wanted bool
	// Released says that the resource which had it is gone, and has left it in AWS for one that wants it.
	Released bool
	// ListedIn names the argument in which a container lists all of its parts.
	ListedIn string
}

// Facts returns what is known about an object.
func (l *Ledger) Facts(key Key) Facts {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.facts[key]
}

// Update changes the facts about an object in one step, and returns the result.
func (l *Ledger) Update(key Key, change func(*Facts)) Facts {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.facts == nil {
		l.facts = map[Key]Facts{}
	}
	facts := l.facts[key]
	change(&facts)
	l.facts[key] = facts
	return facts
}

type turn chan struct{}

// Lock waits until no other operation works on the object.
func (l *Ledger) Lock(ctx context.Context, key Key) (unlock func(), err error) {
	held := load(l, key, make(turn, 1))
	select {
	case held <- struct{}{}:
		return func() { <-held }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Record returns the T that the run keeps about an object beside its Facts. It starts as the zero T,
// and must do its own locking.
func Record[T any](l *Ledger, key Key) *T { return load(l, key, new(T)) }

func load[T any](l *Ledger, key Key, fresh T) T {
	type typedKey struct {
		Key
		of reflect.Type
	}
	stored, _ := l.records.LoadOrStore(typedKey{key, reflect.TypeFor[T]()}, fresh)
	value, _ := stored.(T) // The type is part of the key.
	return value
}
