package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const repository = "../../.."

// TestExamplesExist asks for the files that the docs show. TestAccExamples in package e2e runs every one of them.
// It needs no part, so that a new type hears of everything in its first run.
func TestExamplesExist(t *testing.T) {
	eachAddress(t, func(t *testing.T, address string) {
		typeName, isData := strings.CutPrefix(address, "data.")
		need := func(needed bool, kind, file, content string) {
			path := filepath.Join("examples", kind, typeName, file)
			if _, err := os.Stat(filepath.Join(repository, path)); needed && err != nil {
				t.Errorf("add %s with %s, and run `make docs`", path, content)
			}
		}
		if need(isData, "data-sources", "data-source.tf", "a typical data block that finds what the resources' examples make"); isData {
			return
		}
		served := resources[typeName]
		need(true, "resources", "resource.tf", "one typical resource block named example, which may refer to the other types' examples")
		need(served.Import.ID != nil, "resources", "import.sh", "a `terraform import` command")
		need(served.Import.ID != nil, "resources", "import-by-string-id.tf", "an import block that has an id")
		need(served.Import.ID != nil && len(served.Identity) > 0, "resources", "import-by-identity.tf", "an import block that has an identity")
		need(served.List.Each != nil, "list-resources", "list-resource.tfquery.hcl", "a list block")
	})
}

// TestAcceptanceTestsExist asks for the tests that take a resource through the real CLI, and that can run in a real account.
func TestAcceptanceTestsExist(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(repository, "internal/service/*/*/*_test.go"))
	tfsim.OK(t, err)
	var source strings.Builder
	for _, file := range files {
		source.WriteString(acctest.Read(t, file))
	}
	eachAddress(t, func(t *testing.T, address string) {
		served := resources[address]
		if served == nil {
			return
		}
		for _, helper := range []string{"Basic", "Update", "Disappears", "Import"} {
			name := strings.ToLower(helper)
			test := regexp.MustCompile(`func TestAcc\w+_` + name + `\(t \*testing\.T\) \{\s+plugintest\.` + helper + `\(t, "` + address + `"`)
			if !test.MatchString(source.String()) && (helper != "Import" || served.Import.ID != nil) {
				t.Errorf("add to resource_test.go in the type's folder:\nfunc TestAccNAME_%s(t *testing.T) { plugintest.%s(t, %q) }", name, helper, address)
			}
		}
	})
}

// TestEveryResourceMeetsMoto keeps a type from being tested only against the fake, which can share a mistake with the provider.
// TestStockStepsOnBareMoto plays the steps.
func TestEveryResourceMeetsMoto(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		if p.StepsBefore(p.MotoLacks) == 0 {
			t.Errorf("%s.hcl keeps every step from moto. Start with a step that moto can play, or fill moto's gap in acctest/moto.go. "+
				"`make test-stock TESTARGS=-run=StepsOnBareMoto` plays the steps", p.Address)
		}
	})
}
