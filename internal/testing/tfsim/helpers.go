package tfsim

import (
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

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
