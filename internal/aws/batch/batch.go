// Package batch joins describe calls that are made at about the same time.
package batch

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

// longestWait is how long the first caller waits for others in a large run. Terraform works on ten
// resources at a time, and on a busy machine their reads arrive some milliseconds apart.
const longestWait = 40 * time.Millisecond

// smallRun is about as many repeats as a single service's folder makes. It has little to join and would feel every wait.
const smallRun = 16

// repeatCount measures how much a run has to join. A repeat is a look-up that is not the first in its queue.
type repeatCount struct{ atomic.Int64 }

// Batcher joins the look-ups that have the same type of Value, region and Scope.
// A caller only joins a call that has not been sent yet, so no answer is older than its question.
type Batcher[Value any] struct {
	// Scope is what else the keys of one call must share, such as the cluster of services. It may be empty.
	Scope string
	// Size is the most keys that one call takes.
	Size int
	// Many looks up the keys of several callers. It leaves out those that it has no good answer for.
	Many func(ctx context.Context, client *conns.Client, keys []string) map[string]Value
	// One looks up a single key. Every caller that Many did not serve falls back on it,
	// so each error that a caller sees is about its own object.
	One func(ctx context.Context, client *conns.Client, key string) (Value, error)
}

// queue holds the call that look-ups can still join.
type queue[Value any] struct {
	mutex sync.Mutex
	open  *call[Value]
	used  atomic.Bool
}

// nextWait is nothing in a small run, and then grows with each repeat.
func (q *queue[Value]) nextWait(client *conns.Client) time.Duration {
	repeats := ledger.Record[repeatCount](&client.Ledger, ledger.Key{})
	if q.used.Swap(true) {
		repeats.Add(1)
	}
	return min(time.Duration(max(repeats.Load()-smallRun, 0))*time.Millisecond, longestWait)
}

type call[Value any] struct {
	keys       []string
	callers    int
	full, done chan struct{}
	values     map[string]Value
}

// Get looks up one key, in a shared call if others are asking too.
func (b Batcher[Value]) Get(ctx context.Context, client *conns.Client, key string) (Value, error) {
	q := ledger.Record[queue[Value]](&client.Ledger, ledger.Key{Region: client.Region, Name: b.Scope})
	wait := q.nextWait(client)
	c, first := q.join(key, b.Size)
	if first {
		q.waitForOthers(ctx, c, wait)
		b.send(ctx, client, c)
	}
	select {
	case <-c.done:
		if value, found := c.values[key]; found {
			return value, nil
		}
	case <-ctx.Done():
	}
	return b.One(ctx, client, key)
}

func (q *queue[Value]) join(key string, size int) (c *call[Value], first bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if first = q.open == nil; first {
		q.open = &call[Value]{full: make(chan struct{}), done: make(chan struct{})}
	}
	c = q.open
	c.callers++
	if !slices.Contains(c.keys, key) {
		c.keys = append(c.keys, key)
	}
	if len(c.keys) == size {
		q.open = nil
		close(c.full)
	}
	return c, first
}

// waitForOthers ends with the call closed to further look-ups.
func (q *queue[Value]) waitForOthers(ctx context.Context, c *call[Value], wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-c.full:
	case <-ctx.Done():
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.open == c {
		q.open = nil
	}
}

// send makes the shared call. After a panic each caller goes on alone, so only the one whose object causes it fails.
func (b Batcher[Value]) send(ctx context.Context, client *conns.Client, c *call[Value]) {
	defer close(c.done)
	defer func() {
		if value := recover(); value != nil {
			tflog.Error(ctx, "A shared call panicked", map[string]any{"panic": value})
		}
	}()
	if c.callers > 1 {
		c.values = b.Many(ctx, client, c.keys)
	}
}
