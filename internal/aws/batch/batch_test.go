package batch

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

// echo answers each key with itself, and counts its calls.
func echo(calls *atomic.Int32) Batcher[string] {
	return Batcher[string]{
		Size: 10,
		One:  func(_ context.Context, _ *conns.Client, key string) (string, error) { calls.Add(1); return key, nil },
		Many: func(_ context.Context, _ *conns.Client, keys []string) map[string]string {
			calls.Add(1)
			found := map[string]string{}
			for _, key := range keys {
				found[key] = key
			}
			return found
		},
	}
}

func TestCallersOfOneKeyShareACall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		var callers sync.WaitGroup
		b, client := echo(&calls), &conns.Client{Account: &conns.Account{}}
		ledger.Record[repeatCount](&client.Ledger, ledger.Key{}).Store(2 * smallRun)
		for range 5 {
			callers.Go(func() {
				if got, err := b.Get(t.Context(), client, "key"); got != "key" || err != nil {
					t.Errorf("got %q, %v", got, err)
				}
			})
		}
		if callers.Wait(); calls.Load() != 1 {
			t.Errorf("%d calls, want one", calls.Load())
		}
	})
}

func TestWaitGrowsWithTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := &conns.Client{Account: &conns.Account{}}
		timeOf := func(lookUps int) time.Duration {
			start := time.Now()
			for range lookUps {
				if _, err := echo(new(atomic.Int32)).Get(t.Context(), client, "key"); err != nil {
					t.Fatal(err)
				}
			}
			return time.Since(start)
		}
		if first := timeOf(smallRun); first != 0 {
			t.Errorf("the look-ups of a small run waited %s", first)
		}
		timeOf(100)
		if late := timeOf(1); late != longestWait {
			t.Errorf("a late look-up waited %s, want %s", late, longestWait)
		}
	})
}

func TestLookUpsWithNothingToJoinNeverWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, client, start := echo(new(atomic.Int32)), &conns.Client{Account: &conns.Account{}}, time.Now()
		for scope := range 100 {
			b.Scope = strconv.Itoa(scope)
			if _, err := b.Get(t.Context(), client, "key"); err != nil {
				t.Fatal(err)
			}
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("look-ups in scopes of their own waited %s", waited)
		}
	})
}
