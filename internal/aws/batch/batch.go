// Package batch joins describe calls that are made at about the same time.
package batch

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// longestWait is how long the first caller waits for others in a large run. Terraform works on ten
// resources at a time, and on a busy machine their reads arrive some milliseconds apart.
const longestWait = 40 * time.Millisecond

// smallRun is about as many look-ups as a single service needs. They have little to join and would feel every wait.
const smallRun = 16

// asked counts the look-ups of every kind, as the measure of how large this run is.
var asked atomic.Int64

// waitAfter is nothing in a small run, and then grows with each earlier look-up.
func waitAfter(earlier int64) time.Duration {
	return min(time.Duration(max(earlier-smallRun, 0))*time.Millisecond, longestWait)
}

// Batcher joins look-ups of keys that share a scope, such as the services of one cluster.
// A caller only joins a call that has not been sent yet, so no answer is older than its question.
type Batcher[Scope comparable, Value any] struct {
	// Size is the most keys that one call takes.
	Size int
	// Many looks up the keys of several callers. It leaves out those that it has no good answer for.
	Many func(ctx context.Context, scope Scope, keys []string) map[string]Value
	// One looks up a single key. Every caller that Many did not serve falls back on it,
	// so each error that a caller sees is about its own object.
	One func(ctx context.Context, scope Scope, key string) (Value, error)

	mutex sync.Mutex
	open  map[Scope]*group[Value]
}

type group[Value any] struct {
	keys       []string
	callers    int
	full, done chan struct{}
	values     map[string]Value
}

// Get looks up one key, in a shared call if others are asking too.
func (b *Batcher[Scope, Value]) Get(ctx context.Context, scope Scope, key string) (Value, error) {
	earlier := asked.Add(1) - 1
	g, first := b.join(scope, key)
	if first {
		b.lead(ctx, scope, g, waitAfter(earlier))
	}
	select {
	case <-g.done:
		if value, found := g.values[key]; found {
			return value, nil
		}
	case <-ctx.Done():
	}
	return b.One(ctx, scope, key)
}

func (b *Batcher[Scope, Value]) join(scope Scope, key string) (g *group[Value], first bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.open == nil {
		b.open = map[Scope]*group[Value]{}
	}
	g = b.open[scope]
	if first = g == nil; first {
		g = &group[Value]{full: make(chan struct{}), done: make(chan struct{})}
		b.open[scope] = g
	}
	g.callers++
	if !slices.Contains(g.keys, key) {
		g.keys = append(g.keys, key)
	}
	if len(g.keys) == b.Size {
		delete(b.open, scope)
		close(g.full)
	}
	return g, first
}

// lead sends the shared call on the first caller's goroutine.
func (b *Batcher[Scope, Value]) lead(ctx context.Context, scope Scope, g *group[Value], wait time.Duration) {
	defer close(g.done)
	select {
	case <-time.After(wait):
	case <-g.full:
	case <-ctx.Done():
	}

	b.mutex.Lock()
	if b.open[scope] == g {
		delete(b.open, scope)
	}
	b.mutex.Unlock()

	if g.callers > 1 {
		// After a panic each caller goes on alone, and only the one whose object causes it meets it again.
		if err := guard.Recover(func() error { g.values = b.Many(ctx, scope, g.keys); return nil }); err != nil {
			tflog.Error(ctx, "A shared call failed", map[string]any{"error": err.Error()})
		}
	}
}
