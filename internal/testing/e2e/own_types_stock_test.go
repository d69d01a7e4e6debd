//go:build stock

package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// TestStockServesATypeUntilItIsAskedFor has stock create a resource, and then moves it between the providers with TF_AWS_OWN_TYPES.
// It takes a type for which an old child has more arguments, and the first resource that the table marks OnRequest.
func TestStockServesATypeUntilItIsAskedFor(t *testing.T) {
	t.Parallel()
	children := map[string]string{"aws_ecs_task_definition": "5.37.0"}
	rules := provider.Ownership()
	for _, typeName := range slices.Sorted(maps.Keys(provider.Resources())) {
		if rules.Of(typeName) == ownership.NotRequested {
			children[typeName] = acctest.StockRelease
			break
		}
	}
	for typeName, release := range children {
		t.Run(typeName, func(t *testing.T) {
			p, err := part.Find(typeName)
			tfsim.OK(t, err)
			account := acctest.StartFake(t)
			w := account.Workspace(t, p.Config(0))
			w.Variables, w.Env[names.StockVariable] = part.Variables(account.Fixtures, part.Name), acctest.Stock(t, release)
			w.Apply()

			for _, c := range []struct {
				own, stock string
				servedHere bool
			}{
				{"", "", false},
				{typeName, "", true},
				{typeName, typeName, false},
				{"all", "", release == acctest.StockRelease}, // "all" must not drop an old child's arguments from state.
			} {
				w.Env[names.OwnTypesVariable], w.Env[names.StockTypesVariable] = c.own, c.stock
				account.Fake.ClearRequests()
				// Stock 5.37.0 replaces even its own task definition, over the defaults of a health check.
				if out := w.Run("plan"); !strings.Contains(out, "No changes.") && (c.servedHere || release == acctest.StockRelease) {
					t.Errorf("want no change:\n%s", out)
				}
				reads := slices.DeleteFunc(account.Fake.Requests(), func(r fakeaws.Request) bool { return part.Action(r.Service, r.Operation) != p.Read[0] })
				if len(reads) == 0 {
					t.Fatalf("the plan made no call to %s", p.Read[0])
				}
				// What the resource depends on is read before it.
				if agent := reads[len(reads)-1].Header.Get("User-Agent"); strings.Contains(agent, "slim") != c.servedHere {
					t.Errorf("with the own types %q and the stock types %q, the read came from %s", c.own, c.stock, agent)
				}
			}
		})
	}
}
