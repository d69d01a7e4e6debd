package proof

import (
	"io"
	"log"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/tfsim"
)

func TestMain(m *testing.M) {
	tfsim.Isolate()
	log.SetOutput(io.Discard) // The plugin SDK logs each refused set.
	os.Exit(m.Run())
}

type (
	object = block.Block
	list   = []any
)

const region = acctest.Region

// inWorld runs a test against a new fake, on a clock that jumps whenever all goroutines wait.
func inWorld(t *testing.T, test func(t *testing.T, w *tfsim.World)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, tfsim.NewWorld(t, region)) })
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fails checks that err holds each of the texts.
func fails(t *testing.T, err error, texts ...string) {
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

// with returns a copy of a configuration with some arguments changed.
func with(config, changes object) object {
	changed := block.As[object](block.Plain(config))
	maps.Copy(changed, block.As[object](block.Plain(changes)))
	return changed
}

func operations(requests []fakeaws.Request) []string {
	return block.Convert(requests, func(r fakeaws.Request) string { return r.Operation })
}

func concurrently(all []*tfsim.Resource, do func(*tfsim.Resource) error) []error {
	errs := make([]error, len(all))
	var group sync.WaitGroup
	for i, r := range all {
		group.Go(func() { errs[i] = do(r) })
	}
	group.Wait()
	return errs
}
