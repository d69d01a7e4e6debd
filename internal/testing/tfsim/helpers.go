package tfsim

import (
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// InWorld runs a test against a new fake, on a clock that jumps whenever all goroutines wait.
func InWorld(t *testing.T, test func(t *testing.T, w *World)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, NewWorld(t, acctest.Region)) })
}

// OK ends the test on an error.
func OK(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Fails checks that err holds each of the texts.
func Fails(t *testing.T, err error, texts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", texts)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Fatalf("the error lacks %q: %v", text, err)
		}
	}
}

// With returns a copy of a configuration with some arguments changed.
func With(config, changes block.Block) block.Block {
	changed := block.As[block.Block](block.Plain(config))
	maps.Copy(changed, block.As[block.Block](block.Plain(changes)))
	return changed
}

// Operations returns the name of each call.
func Operations(requests []fakeaws.Request) []string {
	return block.Convert(requests, func(r fakeaws.Request) string { return r.Operation })
}

// Concurrently does something to every resource at once, and returns the errors in order.
func Concurrently(all []*Resource, do func(*Resource) error) []error {
	errs := make([]error, len(all))
	var group sync.WaitGroup
	for i, r := range all {
		group.Go(func() { errs[i] = do(r) })
	}
	group.Wait()
	return errs
}

// FailFor answers an operation with an effect until the given time has passed since its first call.
func FailFor(w *World, operation string, duration time.Duration, effect fakeaws.Effect) {
	var first time.Time
	w.Fake.Inject(fakeaws.Fault{Operation: operation, Times: fakeaws.Lasting, Effect: effect, Match: func(fakeaws.Request) bool {
		if first.IsZero() {
			first = time.Now()
		}
		return time.Since(first) < duration
	}})
}

// Deny refuses every call to the operations for want of a permission.
func Deny(w *World, operations ...string) {
	for _, operation := range operations {
		w.Fake.Inject(fakeaws.Fault{Operation: operation, Times: fakeaws.Lasting, Effect: fakeaws.Refuse(403, "AccessDenied", "not for this role")})
	}
}

// Applied creates a resource with a provider of its own, and forgets the calls.
func Applied(t *testing.T, w *World, typeName string, config block.Block) *Resource {
	t.Helper()
	r := &Resource{Type: typeName}
	OK(t, w.Provider(t, nil).Apply(r, config))
	w.Fake.ClearRequests()
	return r
}

// Converges applies a configuration with a new provider, and checks that the plan after a refresh is empty.
// It returns that provider, for its warnings.
func Converges(t *testing.T, w *World, r *Resource, config block.Block) *Provider {
	t.Helper()
	p := w.Provider(t, nil)
	OK(t, p.Apply(r, config))
	next := w.Provider(t, nil)
	OK(t, next.Refresh(r))
	OK(t, next.Settled(r, config))
	return p
}
