package conformance

import (
	"io"
	"log"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestMain(m *testing.M) {
	tfsim.Isolate()
	log.SetOutput(io.Discard) // The plugin SDK logs each refused set.
	debug.SetGCPercent(800)   // Each case makes much garbage and keeps none.
	os.Exit(m.Run())
}

type (
	object = block.Block
	list   = []any
)

const region = acctest.Region

var resources = provider.Resources()

// eachResource runs a test for each resource type in the provider's table.
func eachResource(t *testing.T, test func(*testing.T, *part.Part)) {
	each(t, "", slices.Sorted(maps.Keys(resources)), test)
}

// eachDataSource runs a test for each data source that the provider serves.
func eachDataSource(t *testing.T, test func(*testing.T, *part.Part)) {
	schemas, _ := tfsim.Schemas()
	each(t, "data.", slices.Sorted(maps.Keys(schemas.DataSourceSchemas)), test)
}

func eachType(t *testing.T, test func(*testing.T, *part.Part)) {
	eachResource(t, test)
	eachDataSource(t, test)
}

// each leaves out aliases, which are the same code under another name.
func each(t *testing.T, prefix string, typeNames []string, test func(*testing.T, *part.Part)) {
	for _, name := range typeNames {
		if name == part.Canonical(name) {
			t.Run(prefix+name, func(t *testing.T) {
				t.Parallel()
				p, err := part.Find(prefix + name)
				tfsim.OK(t, err)
				test(t, p)
			})
		}
	}
}

func TestEveryPartIsOfAServedType(t *testing.T) {
	parts, err := part.All()
	tfsim.OK(t, err)
	schemas, _ := tfsim.Schemas()
	for name := range schemas.ActionSchemas {
		_, err := part.Find("action." + name)
		tfsim.OK(t, err)
	}
	for _, p := range parts {
		served := resources[p.Address] != nil || p.IsData() && schemas.DataSourceSchemas[p.Type()] != nil || p.IsAction() && schemas.ActionSchemas[p.Type()] != nil
		if !served {
			t.Errorf("%s has a part in %s, but is not in the provider's table", p.Address, p.Folder)
		}
	}
}
