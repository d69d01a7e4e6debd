package proof

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

var batched = []struct {
	typeName, operation string
	config              func(w *tfsim.World, i int) object
	calls               int // for a fleet
}{
	{names.ECSService, "DescribeServices", func(w *tfsim.World, i int) object {
		return tfsim.With(tfsim.Service(w), object{"name": fmt.Sprint("web-", i), "desired_count": i})
	}, 3},
	{names.LB, "DescribeLoadBalancers", func(w *tfsim.World, i int) object {
		return tfsim.With(tfsim.Balancer(w), object{"tags": map[string]string{"number": fmt.Sprint(i)}})
	}, 2},
}

func fleet(t *testing.T, w *tfsim.World, p *tfsim.Provider, typeName string, config func(*tfsim.World, int) object) []*tfsim.Resource {
	t.Helper()
	all := make([]*tfsim.Resource, 25)
	for i := range all {
		all[i] = &tfsim.Resource{Type: typeName}
		tfsim.OK(t, p.Apply(all[i], config(w, i)))
	}
	w.Fake.ClearRequests()
	return all
}

func TestConcurrentReadsShareCalls(t *testing.T) {
	for _, b := range batched {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			p := w.Provider(t, nil)
			all := fleet(t, w, p, b.typeName, b.config)
			for round := 1; round <= 2; round++ { // The second asks again: nothing is cached.
				tfsim.OK(t, errors.Join(tfsim.Concurrently(all, p.Refresh)...))
				if calls := len(w.Fake.Requests(b.operation)); calls != round*b.calls {
					t.Errorf("%d calls to %s after round %d, want %d", calls, b.operation, round, round*b.calls)
				}
			}
			for i, r := range all {
				tfsim.OK(t, p.Settled(r, b.config(w, i)))
			}
		})
	}
}

func TestOneFailureInASharedCallTouchesNoOther(t *testing.T) {
	for _, b := range batched {
		for _, trouble := range []string{"gone", "denied", "panic"} {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				p := w.Provider(t, nil)
				all := fleet(t, w, p, b.typeName, b.config)
				victim := *all[24]
				id := victim.State.String("id")
				isVictim := func(r fakeaws.Request) bool { return strings.Contains(fmt.Sprint(r.Body), id) }
				switch trouble {
				case "gone":
					tfsim.OK(t, p.Destroy(&victim))
				case "denied":
					w.Fake.Inject(fakeaws.Fault{Match: isVictim, Times: fakeaws.Lasting, Effect: fakeaws.Refuse(403, "AccessDenied", "injected")})
				case "panic":
					w.Fake.Inject(fakeaws.Fault{Match: isVictim, Times: fakeaws.Lasting, After: func(fakeaws.Request) { panic("injected") }})
				}

				errs := tfsim.Concurrently(all, p.Refresh)
				for i, r := range all[:24] {
					if errs[i] != nil || r.State == nil {
						t.Errorf("%s, %s: number %d has the error %v, in state %t", b.typeName, trouble, i, errs[i], r.State != nil)
					}
				}
				if gone := trouble == "gone"; gone != (all[24].State == nil) || gone != (errs[24] == nil) {
					t.Errorf("%s, %s: the victim has the error %v", b.typeName, trouble, errs[24])
				}
			})
		}
	}
}
