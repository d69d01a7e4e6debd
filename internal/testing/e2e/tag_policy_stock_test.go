//go:build stock

package e2e

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func TestStockNamesTheTypesOfATagPolicyAsWeDo(t *testing.T) {
	t.Parallel()
	s, want := untaggedScenario(t)
	s.Provider = acctest.Stock(t, acctest.StockRelease)
	s.expectAt(s.missingTags(), "", want)
}
