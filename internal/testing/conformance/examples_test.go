package conformance

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
)

// TestExamplesExist asks for the files that the docs show. TestAccExamples in package e2e runs every one of them.
func TestExamplesExist(t *testing.T) {
	eachType(t, func(t *testing.T, p *part.Part) {
		need := func(needed bool, kind, file string) {
			if _, err := os.Stat(filepath.Join("../../../examples", kind, p.Type(), file)); needed && err != nil {
				t.Error(err)
			}
		}
		if need(p.IsData(), "data-sources", "data-source.tf"); p.IsData() {
			return
		}
		served := resources[p.Type()]
		need(true, "resources", "resource.tf")
		need(served.Import.ID != nil, "resources", "import.sh")
		need(served.Import.ID != nil, "resources", "import-by-string-id.tf")
		need(served.Import.ID != nil && len(served.Identity) > 0, "resources", "import-by-identity.tf")
		need(served.List.Each != nil, "list-resources", "list-resource.tfquery.hcl")
	})
}
