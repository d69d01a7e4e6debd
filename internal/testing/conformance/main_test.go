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

var (
	resources   = provider.Resources()
	dataSources = provider.DataSources()
)

// addresses returns the served resources, or with the prefix "data." the served data sources.
// It leaves out aliases, which are the same code under another name.
func addresses(prefix string) []string {
	typeNames := slices.Sorted(maps.Keys(resources))
	if schemas, _ := tfsim.Schemas(); prefix != "" {
		typeNames = slices.Sorted(maps.Keys(schemas.DataSourceSchemas))
	}
	typeNames = slices.DeleteFunc(typeNames, func(name string) bool { return name != part.Canonical(name) })
	return block.Convert(typeNames, func(name string) string { return prefix + name })
}

func eachAddress(t *testing.T, test func(t *testing.T, address string)) {
	for _, address := range slices.Concat(addresses(""), addresses("data.")) {
		t.Run(address, func(t *testing.T) { test(t, address) })
	}
}

func eachResource(t *testing.T, test func(*testing.T, *part.Part)) { each(t, addresses(""), test) }

func eachType(t *testing.T, test func(*testing.T, *part.Part)) {
	each(t, slices.Concat(addresses(""), addresses("data.")), test)
}

func each(t *testing.T, addresses []string, test func(*testing.T, *part.Part)) {
	for _, address := range addresses {
		t.Run(address, func(t *testing.T) {
			t.Parallel()
			test(t, partOf(t, address))
		})
	}
}

// partOf skips the test of a type that has no part, so that TestEveryTypeHasAPart alone reports it.
func partOf(t *testing.T, address string) *part.Part {
	p, err := part.Find(address)
	if err != nil {
		t.Skip(err)
	}
	return p
}

func TestEveryTypeHasAPart(t *testing.T) {
	eachAddress(t, func(t *testing.T, address string) {
		_, err := part.Find(address)
		tfsim.OK(t, err)
	})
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
