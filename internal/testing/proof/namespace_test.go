package proof

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// importedInNamespace returns an imported service, whose state has the ARN of the namespace "internal", and its configuration in any namespace.
func importedInNamespace(t *testing.T, w *tfsim.World) (*tfsim.Resource, func(namespace string) object) {
	in := func(namespace string) object { return tfsim.With(tfsim.Service(w), connected(namespace, object{})) }
	created := tfsim.Applied(t, w, names.ECSService, in("internal"))
	r, err := w.Provider(t, nil).Import(names.ECSService, "case/"+created.State.String("name"))
	tfsim.OK(t, err)
	return r, in
}

func TestCloudMapTellsNamespacesApart(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, in := importedInNamespace(t, w)
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Settled(r, in("internal")))
		tfsim.Fails(t, p.Settled(r, in("other")), "not empty")
		if calls := len(w.Fake.Requests("GetNamespace")); calls != 1 || p.Warned("Namespace taken") {
			t.Errorf("%d calls, or a warning", calls)
		}

		// State has the name and no note, as hashicorp/aws may leave it, and then the service is moved elsewhere.
		r.State.Child("service_connect_configuration")["namespace"] = "internal"
		moved := *r
		tfsim.OK(t, p.Settled(r, in(block.As[string](heldConnect(w)["namespace"]))))
		tfsim.OK(t, p.Apply(&moved, in("other")))
		tfsim.OK(t, p.Refresh(r))
		tfsim.Fails(t, p.Settled(r, in("internal")), "not empty")
	})
}

func TestOnlyADeniedCallTakesANamespaceToBeUnchanged(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, in := importedInNamespace(t, w)
		w.Fake.Inject(fakeaws.Fault{Operation: "GetNamespace", Times: fakeaws.Lasting, Effect: fakeaws.DropBefore})
		p := w.Provider(t, nil)
		if tfsim.Fails(t, p.Settled(r, in("other")), "not empty"); !p.Warned("Namespace taken to be changed") {
			t.Error("no warning after a failed call")
		}
		tfsim.Deny(w, "GetNamespace")
		if tfsim.OK(t, p.Settled(r, in("internal"))); !p.Warned("Namespace taken to be unchanged") {
			t.Error("no warning after a denied call")
		}
	})
}
