package conformance

import (
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// fault is one way for a call to go wrong.
type fault struct {
	name string
	// cause matches what an error must say about it. Without one, the operation must succeed in spite of the fault.
	cause *regexp.Regexp
	make  func(*injection) fakeaws.Fault
}

func effect(e fakeaws.Effect, times int) func(*injection) fakeaws.Fault {
	return func(*injection) fakeaws.Fault { return fakeaws.Fault{Effect: e, Times: times} }
}

var (
	saysDenied    = regexp.MustCompile(`AccessDenied`)
	saysDropped   = regexp.MustCompile(`EOF`)
	saysBadReply  = regexp.MustCompile(`empty or partial reply|timed? ?out|deadline exceeded`)
	saysNoEffect  = regexp.MustCompile(saysBadReply.String() + `|not found|still there`)
	saysCancelled = regexp.MustCompile(`(?i)cancell?ed|interrupted`)
	saysPanicked  = regexp.MustCompile(`panicked: injected`)
)

const (
	lastingRefusal = "lasting refusal"
	withoutEffect  = "always empty and no effect"
)

var faults = []fault{
	{"throttling", nil, effect(fakeaws.Throttle, 3)},
	{"stale not-found", nil, effect(fakeaws.NotFound, 2)},
	{"dropped after effect", nil, effect(fakeaws.DropAfter, 1)},
	{"empty", nil, effect(fakeaws.Empty, 1)},
	{"partial", nil, effect(fakeaws.Partial, 1)},
	{lastingRefusal, saysDenied, effect(denied, fakeaws.Lasting)},
	{"always dropped after effect", saysDropped, effect(fakeaws.DropAfter, fakeaws.Lasting)},
	{"always empty", saysBadReply, effect(fakeaws.Empty, fakeaws.Lasting)},
	{withoutEffect, saysNoEffect, effect(fakeaws.Reply(http.StatusOK, ""), fakeaws.Lasting)},
	{"always partial", saysBadReply, effect(fakeaws.Partial, fakeaws.Lasting)},
	{"cancelled before effect", saysCancelled, func(i *injection) fakeaws.Fault { return fakeaws.Fault{Before: i.cancel, Effect: fakeaws.DropBefore} }},
	{"cancelled after effect", saysCancelled, func(i *injection) fakeaws.Fault { return fakeaws.Fault{After: i.cancel} }},
	{"panic before effect", saysPanicked, func(*injection) fakeaws.Fault {
		return fakeaws.Fault{Before: func(fakeaws.Request) { panic("injected") }}
	}},
	{"panic after effect", saysPanicked, func(*injection) fakeaws.Fault {
		return fakeaws.Fault{After: func(fakeaws.Request) { panic("injected") }}
	}},
}

// An operation is what one Terraform command does to a resource. An update goes to its step from the one before.
type operation struct {
	action string
	step   int
}

// A cleanRun is what an operation does when nothing goes wrong.
type cleanRun struct {
	calls     []fakeaws.Request
	footprint []string
	state     object
}

// TestFaultSweep records the calls of each operation, then injects each fault at each call in turn.
// Of the updates after the first, it takes only the calls that no earlier update made.
func TestFaultSweep(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		operations := []operation{{"create", 0}, {"read", 0}, {"delete", 0}}
		for step := 1; step < len(p.Versions); step++ {
			operations = append(operations, operation{"update", step})
		}
		var updatedWith []string
		for _, o := range operations {
			clean := runClean(t, p, o)
			sweep(t, p, o, clean, updatedWith)
			if o.action == "update" {
				updatedWith = append(updatedWith, tfsim.Operations(clean.calls)...)
			}
		}
	})
	each(t, addresses("data."), func(t *testing.T, p *part.Part) {
		sweep(t, p, operation{action: "read"}, runClean(t, p, operation{action: "read"}), nil)
	})
}

func runClean(t *testing.T, p *part.Part, o operation) (clean cleanRun) {
	onStage(t, p, func(s *stage) {
		i := prepare(s, o)
		if o.action == "update" {
			plan, err := s.p.Plan(s.r, i.config)
			if s.ok(err); plan.Action == tfsim.Replace {
				return // That is a delete and a create.
			}
			s.restart()
		}
		s.ok(i.operate())
		clean = cleanRun{s.w.Fake.Requests(), s.footprint(), s.hiddenState()}
		if len(clean.calls) == 0 && !p.IsData() {
			s.Fatalf("the %s of step %d made no call", o.action, o.step+1)
		}
	})
	return clean
}

func sweep(t *testing.T, p *part.Part, o operation, clean cleanRun, skipped []string) {
	made := map[string]int{}
	for _, call := range clean.calls {
		if made[call.Operation]++; slices.Contains(skipped, call.Operation) {
			continue
		}
		nth, outcomes := made[call.Operation], map[string]bool{}
		for _, f := range faults {
			t.Run(fmt.Sprintf("%s %d/%s#%d/%s", o.action, o.step+1, call.Operation, nth, f.name), func(t *testing.T) {
				onStage(t, p, func(s *stage) {
					i := prepare(s, o)
					i.clean, i.fault, i.call, i.outcomes = clean, f, call, outcomes
					i.suffer(nth)
				})
			})
		}
	}
}

// injection is one operation about to meet one fault.
type injection struct {
	*stage
	operation
	config object

	clean     cleanRun
	fault     fault
	call      fakeaws.Request
	cancelled time.Time
	// outcomes has how other faults at this call have ended. What follows from one is checked once.
	outcomes map[string]bool
}

func prepare(s *stage, o operation) *injection {
	s.w.Fake.Configure(func(s *fakeaws.Settings) {
		s.Rollout.Polls, s.DrainingPolls, s.ProvisioningPolls, s.CapacityPolls, s.InterfacePolls = 3, 1, 1, 1, 1
		s.ChangePolls, s.OperationPolls = 1, 1
	})
	if o.action != "create" && !s.part.IsData() {
		for _, config := range s.steps[:max(o.step, 1)] {
			s.ok(s.p.Apply(s.r, config))
		}
		s.ok(s.p.Refresh(s.r))
		s.restart()
	}
	return &injection{stage: s, operation: o, config: s.steps[o.step]}
}

func (i *injection) operate() (err error) {
	switch {
	case i.part.IsData():
		i.r.State, err = i.p.ReadData(i.r.Type, i.config)
		return err
	case i.action == "read":
		return i.p.Refresh(i.r)
	case i.action == "delete":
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

// afterCtrlC is how long an interrupted operation may go on. A rollback first has to find its deployment.
func (i *injection) afterCtrlC() time.Duration {
	if i.config["sigint_rollback"] == true {
		return 35 * time.Second
	}
	return 2 * time.Second
}

func (i *injection) suffer(nth int) {
	injected := i.fault.make(i)
	injected.Operation, injected.Nth = i.call.Operation, nth
	i.w.Fake.Inject(injected)
	before, start := i.r.State, time.Now()
	err := i.operate()
	i.w.Fake.ClearFaults()

	switch {
	case len(i.w.Fake.Requests(i.call.Operation)) < nth:
		i.Fatal("the fault was never reached")
	case err != nil && i.fault.cause == nil && i.part.GivesUp[i.call.Operation+"/"+i.fault.name] == "":
		i.Fatalf("gave up on a passing fault: %v\nWait it out with Recovery.Transients, or give the reason under gives_up in %s.hcl, as %q",
			err, i.part.Address, i.call.Operation+"/"+i.fault.name)
	case err != nil && i.fault.cause != nil && !i.fault.cause.MatchString(err.Error()) && i.part.GivesUp[i.call.Operation+"/"+i.fault.name] == "":
		i.Errorf("the error does not give the cause, %q: %v", i.fault.cause, err)
	case err != nil && i.fault.name == lastingRefusal && i.part.Optional[action(i.call)] != "":
		i.Errorf("an optional call failed the operation: %v", err)
	case err != nil && i.fault.name == lastingRefusal && time.Since(start) > 10*time.Second:
		i.Errorf("took %s to fail", time.Since(start))
	case !i.cancelled.IsZero() && time.Since(i.cancelled) > i.afterCtrlC():
		i.Errorf("ended %s after Ctrl-C", time.Since(i.cancelled))
	}
	if i.part.IsData() {
		if doesWithout := i.fault.name == lastingRefusal && i.part.Optional[action(i.call)] != ""; err == nil && !doesWithout {
			expectSame(i.T, i.clean.state, i.hiddenState())
		}
		return
	}
	if i.action == "read" && !reflect.DeepEqual(i.r.State, before) {
		i.Errorf("the refresh changed the state to %v, with the error %v", i.r.State, err)
	}
	if i.fault.cause == saysPanicked {
		i.providerStillWorks()
	}
	held := i.footprint()
	if i.action == "delete" && i.fault.name == lastingRefusal && err == nil && strings.Contains(fmt.Sprint(held), `"status":"DRAINING"`) {
		return // AWS has accepted the delete, and only the wait for its end is denied. The fake drains only while it is asked.
	}
	i.resultTellsTheTruth(err, held)
	if outcome := i.describe(list{err == nil, held, i.r}); !i.outcomes[outcome] {
		i.outcomes[outcome] = true
		i.restart()
		i.nextPlanTellsTheTruth(err, held)
		i.converges()
	}
}

func (i *injection) providerStillWorks() {
	neighbour := &tfsim.Resource{Type: names.IAMRolePolicy}
	i.ok(i.p.Apply(neighbour, tfsim.With(tfsim.RolePolicy("s3:GetObject"), object{"role": "contract-service"})))
	i.ok(i.w.Provider(i, nil).Destroy(neighbour))
}

func (i *injection) resultTellsTheTruth(err error, held []string) {
	switch {
	case i.r.State == nil && len(held) > 0:
		i.Fatalf("state has nothing, and AWS has %v; the error is %v", held, err)
	case i.r.State == nil && i.action != "delete" && err == nil:
		i.Fatal("success, and nothing in state")
	case i.r.State == nil:
		return
	}
	_, identities := tfsim.Schemas()
	for _, part := range resources[i.r.Type].Identity {
		if value := i.r.Identity[part.Name]; (value == nil || value == "") && mustBeKnown(identities[i.r.Type], part.Name) {
			i.Errorf("the identity %v lacks %s", i.r.Identity, part.Name)
		}
	}
	if i.action == "delete" {
		tfsim.Fails(i.T, err, "deleting")
	}
	// Only a write that AWS accepted and ignored may end in a warning.
	warned := i.p.Warned("does not show") && i.fault.name == withoutEffect && i.call.Write
	if lacking := cmp.Diff(i.clean.footprint, held); lacking != "" && err == nil && !warned {
		i.Errorf("success, but (-wanted +held):\n%s", lacking)
	}
}

func (i *injection) nextPlanTellsTheTruth(err error, held []string) {
	if i.r.State == nil || i.action == "delete" {
		return
	}
	if i.action == "create" && len(held) == 0 {
		// A create that AWS accepted and ignored may leave only the id, which the next refresh must take out.
		if i.ok(i.p.Refresh(i.r)); i.r.State == nil {
			return
		}
	}
	// Without the taint too: terraform untaint must not hide the work that is left.
	untainted := *i.r
	untainted.Tainted = false
	if lacking := cmp.Diff(i.clean.footprint, held); lacking != "" && i.p.Settled(&untainted, i.config) == nil {
		i.Errorf("state claims what did not reach AWS; the error is %v (-wanted +held):\n%s", err, lacking)
	}
	if err != nil && i.action == "update" && i.p.Settled(i.r, i.config) == nil {
		i.Errorf("the failed update is not planned again: %v", err)
	}
}

// mustBeKnown is false for the parts that mirror an optional argument.
func mustBeKnown(identity *tfprotov5.ResourceIdentitySchema, name string) bool {
	return name == "account_id" || name == "region" || slices.ContainsFunc(identity.IdentityAttributes,
		func(a *tfprotov5.ResourceIdentitySchemaAttribute) bool { return a.Name == name && a.RequiredForImport })
}

// converges checks that the same command, with no fault, then ends where a clean run does.
func (i *injection) converges() {
	i.ok(i.p.Refresh(i.r))
	if i.action != "delete" {
		i.converge(i.config)
	} else if i.r.State != nil {
		i.ok(i.p.Destroy(i.r))
	}
	if diff := cmp.Diff(i.clean.footprint, i.footprint()); diff != "" {
		i.Errorf("after a clean run (-wanted +held):\n%s", diff)
	}
}
