package conformance

import (
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestUnfindableObjectIsNamedWithItsImport(t *testing.T) {
	for _, s := range scenarios {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			p, r := w.Provider(t, nil), &tfsim.Resource{Type: s.typeName}
			isWrite := func(r fakeaws.Request) bool { return r.Write }
			w.Fake.Inject(fakeaws.Fault{Match: isWrite, Effect: fakeaws.DropAfter, Times: fakeaws.Lasting, After: func(fakeaws.Request) {
				w.Fake.Inject(fakeaws.Fault{Match: func(r fakeaws.Request) bool { return !r.Write }, Effect: fakeaws.DropBefore, Times: fakeaws.Lasting})
			}})
			err := p.Apply(r, s.before(w))
			tfsim.Fails(t, err, "terraform import ADDRESS ")

			w.Fake.ClearFaults()
			_, id, _ := strings.Cut(strings.TrimSuffix(err.Error(), ": "), "terraform import ADDRESS ")
			if all := w.Fake.LoadBalancers(region); len(all) > 0 {
				tfsim.Fails(t, err, "--names "+all[0].Name)
				id = all[0].ARN
			}
			imported, err := w.Provider(t, nil).Import(s.typeName, id)
			if err != nil || imported.State == nil {
				t.Errorf("importing %q: %v", id, err)
			}
		})
	}
}

func TestWhatIsGoneLeavesTheState(t *testing.T) {
	for _, s := range scenarios {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			r := &tfsim.Resource{Type: s.typeName}
			tfsim.OK(t, w.Provider(t, nil).Apply(r, s.before(w)))
			elsewhere, again := *r, *r
			p := w.Provider(t, nil)
			tfsim.OK(t, p.Destroy(&elsewhere))

			tfsim.OK(t, p.Destroy(&again))
			if tfsim.OK(t, p.Refresh(r)); r.State != nil {
				t.Errorf("%s is still in state", s.typeName)
			}
		})
	}
}
