package conformance

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// fault is one way for a call to go wrong.
type fault struct {
	name string
	// passes says that the operation must succeed in spite of it.
	passes bool
	make   func(*injection) fakeaws.Fault
}

func effect(e fakeaws.Effect, times int) func(*injection) fakeaws.Fault {
	return func(*injection) fakeaws.Fault { return fakeaws.Fault{Effect: e, Times: times} }
}

var faults = []fault{
	{"lasting refusal", false, effect(fakeaws.Refuse(http.StatusForbidden, "AccessDenied", "injected"), fakeaws.Lasting)},
	{"throttling", true, effect(fakeaws.Throttle, 3)},
	{"dropped after effect", true, effect(fakeaws.DropAfter, 1)},
	{"always dropped after effect", false, effect(fakeaws.DropAfter, fakeaws.Lasting)},
	{"empty", true, effect(fakeaws.Empty, 1)},
	{"always empty", false, effect(fakeaws.Empty, fakeaws.Lasting)},
	{"always empty and no effect", false, effect(fakeaws.Reply(http.StatusOK, ""), fakeaws.Lasting)},
	{"partial", true, effect(fakeaws.Partial, 1)},
	{"always partial", false, effect(fakeaws.Partial, fakeaws.Lasting)},
	{"stale not-found", true, effect(fakeaws.NotFound, 2)},
	{"cancelled before effect", false, func(i *injection) fakeaws.Fault { return fakeaws.Fault{Before: i.cancel, Effect: fakeaws.DropBefore} }},
	{"cancelled after effect", false, func(i *injection) fakeaws.Fault { return fakeaws.Fault{After: i.cancel} }},
	{"panic before effect", false, func(*injection) fakeaws.Fault {
		return fakeaws.Fault{Before: func(fakeaws.Request) { panic("injected") }}
	}},
	{"panic after effect", false, func(*injection) fakeaws.Fault {
		return fakeaws.Fault{After: func(fakeaws.Request) { panic("injected") }}
	}},
}

// TestFaultSweep records the calls of each operation, then injects each fault at each call in turn.
func TestFaultSweep(t *testing.T) {
	for _, s := range scenarios {
		for _, action := range []string{"create", "read", "update", "delete"} {
			t.Run(s.typeName+"/"+action, func(t *testing.T) {
				t.Parallel()
				var calls []string
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					tfsim.OK(t, prepare(t, w, s, action).operate())
					calls = tfsim.Operations(w.Fake.Requests())
				})
				if len(calls) == 0 {
					t.Fatal("the operation made no call")
				}
				for position, operation := range calls {
					nth := 1 + len(slices.DeleteFunc(slices.Clone(calls[:position]), func(other string) bool { return other != operation }))
					for _, f := range faults {
						t.Run(fmt.Sprintf("%s#%d/%s", operation, nth, f.name), func(t *testing.T) {
							tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) { prepare(t, w, s, action).suffer(f, operation, nth) })
						})
					}
				}
			})
		}
	}
}

// injection is one operation about to meet one fault.
type injection struct {
	*testing.T
	scenario
	action    string
	w         *tfsim.World
	p         *tfsim.Provider
	r         *tfsim.Resource
	config    object
	cancelled time.Time
}

func prepare(t *testing.T, w *tfsim.World, s scenario, action string) *injection {
	w.Fake.Configure(func(s *fakeaws.Settings) {
		s.Rollout.Polls, s.DrainingPolls, s.ProvisioningPolls, s.CapacityPolls, s.InterfacePolls = 3, 1, 1, 1, 1
	})
	i := &injection{T: t, scenario: s, action: action, w: w, r: &tfsim.Resource{Type: s.typeName}, config: s.before(w)}
	if action != "create" {
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Apply(i.r, i.config))
		tfsim.OK(t, p.Refresh(i.r))
	}
	if action == "update" {
		i.config = s.after(w)
	}
	i.p = w.Provider(t, nil)
	w.Fake.ClearRequests()
	return i
}

func (i *injection) operate() error {
	switch i.action {
	case "read":
		return i.p.Refresh(i.r)
	case "delete":
		return i.p.Destroy(i.r)
	default:
		return i.p.Apply(i.r, i.config)
	}
}

func (i *injection) cancel(fakeaws.Request) {
	i.cancelled = time.Now()
	i.p.Stop()
	synctest.Wait()
}

func (i *injection) suffer(f fault, operation string, nth int) {
	injected := f.make(i)
	injected.Operation, injected.Nth = operation, nth
	i.w.Fake.Inject(injected)
	before, start := i.r.State, time.Now()
	err := i.operate()
	i.w.Fake.ClearFaults()

	switch {
	case len(i.w.Fake.Requests(operation)) < nth:
		i.Fatal("the fault was never reached")
	// A create has no subject to miss. What the fake misses there is a subnet, which is a lasting error.
	case f.passes && err != nil && !strings.Contains(err.Error(), "SubnetNotFound"):
		i.Fatalf("gave up on a passing fault: %v", err)
	case f.name == "lasting refusal" && err != nil && time.Since(start) > 5*time.Second:
		i.Errorf("took %s to fail", time.Since(start))
	case !i.cancelled.IsZero() && time.Since(i.cancelled) > 2*time.Second:
		i.Errorf("ended %s after Ctrl-C", time.Since(i.cancelled))
	case i.action == "read" && !reflect.DeepEqual(i.r.State, before):
		i.Errorf("the refresh changed the state to %v, with the error %v", i.r.State, err)
	}
	if i.cancelled.IsZero() {
		neighbour := tfsim.With(tfsim.RolePolicy("s3:GetObject"), object{"role": "contract-service"})
		tfsim.OK(i.T, i.p.Apply(&tfsim.Resource{Type: names.IAMRolePolicy}, neighbour))
	}
	i.stateTellsTheTruth(err)
	i.converges()
}

func (i *injection) stateTellsTheTruth(err error) {
	clean := i.w.Provider(i, nil)
	switch {
	case i.r.State == nil && i.has(i.w):
		i.Fatalf("AWS has the object and state does not; the error is %v", err)
	case i.r.State == nil && i.action != "delete" && err == nil:
		i.Fatal("success, and nothing in state")
	case i.r.State == nil:
		return
	}
	for _, part := range resources[i.typeName].Identity {
		if text(i.r.Identity, part.Name) == "" {
			i.Errorf("the identity %v lacks %s", i.r.Identity, part.Name)
		}
	}
	if i.action == "delete" {
		tfsim.Fails(i.T, err, "deleting")
		return
	}

	// Without the taint too: terraform untaint must not hide the work that is left.
	untainted := *i.r
	untainted.Tainted = false
	lacking := i.holds(i.w, i.config)
	if lacking != nil && clean.Settled(&untainted, i.config) == nil {
		i.Errorf("state claims what did not reach AWS: %v; the error is %v", lacking, err)
	}
	if lacking != nil && err == nil && !i.p.Warned("does not show") {
		i.Errorf("success without a warning, but %v", lacking)
	}
	if err != nil && i.action == "update" && clean.Settled(i.r, i.config) == nil {
		i.Errorf("the failed update is not planned again: %v", err)
	}
}

func (i *injection) converges() {
	p := i.w.Provider(i, nil)
	tfsim.OK(i.T, p.Refresh(i.r))
	if i.action != "delete" {
		tfsim.OK(i.T, p.Apply(i.r, i.config))
		tfsim.OK(i.T, i.holds(i.w, i.config))
		tfsim.OK(i.T, p.Refresh(i.r))
		tfsim.OK(i.T, p.Settled(i.r, i.config))
	}
	if i.r.State != nil {
		tfsim.OK(i.T, i.w.Provider(i, nil).Destroy(i.r))
	}
	if i.has(i.w) && i.action != "delete" {
		i.Error("the object outlives a clean destroy")
	}
}
