package meta_test

import (
	"net/http"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestCallerIsAskedForUntilKnown(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p := w.Provider(t, nil)
		w.Fake.Inject(fakeaws.Fault{Operation: "GetCallerIdentity", Effect: fakeaws.Refuse(http.StatusForbidden, "AccessDenied", "not yet")})
		_, err := p.ReadData(names.CallerIdentity, block.Block{})
		tfsim.Fails(t, err, "not yet")

		w.Fake.ClearRequests()
		for range 3 {
			caller, err := p.ReadData(names.CallerIdentity, block.Block{})
			if tfsim.OK(t, err); caller["account_id"] != fakeaws.Account {
				t.Errorf("got %v", caller)
			}
		}
		if calls := len(w.Fake.Requests()); calls != 1 {
			t.Errorf("%d calls, want one", calls)
		}
	})
}
