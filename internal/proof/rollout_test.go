package proof

import (
	"fmt"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func waiting(w *tfsim.World) object {
	return with(service(w), object{"desired_count": 2, "wait_for_steady_state": true})
}

func deployed(t *testing.T, w *tfsim.World, config object, next fakeaws.Rollout) *tfsim.Resource {
	t.Helper()
	r := &tfsim.Resource{Type: names.ECSService}
	ok(t, w.Provider(t, nil).Apply(r, config))
	w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout = next })
	w.Fake.ClearRequests()
	return r
}

func TestFailedRolloutFailsTheApply(t *testing.T) {
	rollouts := map[string]fakeaws.Rollout{
		"rolled back before the first poll": {Outcome: fakeaws.RollsBack},
		"rolled back slowly":                {Outcome: fakeaws.RollsBack, Polls: 6, RollbackPolls: 6},
		"failed":                            {Outcome: fakeaws.Fails, Polls: 2},
	}
	for name, rollout := range rollouts {
		for _, skew := range []time.Duration{-time.Hour, time.Hour} {
			for _, records := range []bool{true, false} {
				t.Run(fmt.Sprintf("%s/skew %s/records %t", name, skew, records), func(t *testing.T) {
					inWorld(t, func(t *testing.T, w *tfsim.World) {
						rollout.Reason = "tasks keep crashing"
						r := deployed(t, w, waiting(w), rollout)
						w.Fake.Configure(func(s *fakeaws.Settings) { s.ClockSkew = skew })
						if !records {
							w.Fake.Inject(fakeaws.Fault{Operation: "ListServiceDeployments", Times: fakeaws.Lasting, Effect: fakeaws.Refuse(400, "AccessDeniedException", "no")})
						}

						p, bad := w.Provider(t, nil), with(waiting(w), object{"task_definition": "bad-fast:1"})
						err := p.Apply(r, bad)
						fails(t, err, "the deployment", "Last events")
						if records {
							fails(t, err, "tasks keep crashing")
						}
						ok(t, p.Refresh(r))
						fails(t, p.Settled(r, bad), "not empty")
					})
				})
			}
		}
	}
}

func TestUnfinishedRolloutIsWaitedForAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{Polls: 40})
		p, next := w.Provider(t, nil), with(waiting(w), object{"task_definition": "bad-fast:1", "timeouts": object{"update": "30s"}})
		fails(t, p.Apply(r, next), "timeout after 30s", "Running", "Last events")

		ok(t, p.Refresh(r))
		next["timeouts"] = nil
		fails(t, p.Settled(r, next), "wait_for_steady_state")
		w.Fake.ClearRequests()
		ok(t, p.Apply(r, next))
		if len(w.Fake.Writes()) > 0 || len(w.Fake.Requests("DescribeServices")) < 3 {
			t.Errorf("want polls and no write, got %v", operations(w.Fake.Requests()))
		}
		ok(t, p.Settled(r, next))
	})
}

func TestWaitEndsWithoutECSDeployments(t *testing.T) {
	for _, controller := range []string{"CODE_DEPLOY", "EXTERNAL"} {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			config := with(waiting(w), object{"deployment_controller": list{object{"type": controller}}})
			r := deployed(t, w, config, fakeaws.Rollout{})
			ok(t, w.Provider(t, nil).Apply(r, with(config, object{"desired_count": 3})))
		})
	}
}

func TestInterruptRollsBackOnlyWhenAsked(t *testing.T) {
	for asked, want := range map[bool]int{true: 1, false: 0} {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			config := with(waiting(w), object{"sigint_rollback": asked})
			r := deployed(t, w, config, fakeaws.Rollout{Polls: 1000})
			p := w.Provider(t, nil)
			time.AfterFunc(time.Minute, p.Stop)
			fails(t, p.Apply(r, with(config, object{"task_definition": "bad-fast:1"})), "context canceled")
			if stops := w.Fake.Requests("StopServiceDeployment"); len(stops) != want || asked && stops[0].Body["stopType"] != "ROLLBACK" {
				t.Errorf("with sigint_rollback = %t, got %v", asked, stops)
			}
		})
	}
}

func TestLocalFlagsCallNothing(t *testing.T) {
	base := object{"force_new_deployment": true, "triggers": map[string]string{"build": "1"}}
	for _, flag := range []string{"force_delete", "force_new_deployment", "sigint_rollback", "wait_for_steady_state"} {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			config := with(with(service(w), base), object{flag: false})
			r := deployed(t, w, config, fakeaws.Rollout{})
			p := w.Provider(t, nil)
			w.Fake.ClearRequests()
			ok(t, p.Apply(r, with(config, object{flag: true})))
			if calls := w.Fake.Requests(); len(calls) > 0 || r.State[flag] != true {
				t.Errorf("%s is %v after the calls %v", flag, r.State[flag], operations(calls))
			}
		})
	}
}

func TestLoadBalancerStates(t *testing.T) {
	for state, wantError := range map[string]bool{"failed": true, "active_impaired": false} {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			w.Fake.Configure(func(s *fakeaws.Settings) {
				s.ProvisioningPolls, s.ProvisionedState, s.ProvisionedReason = 2, state, "out of addresses"
			})
			r, start := &tfsim.Resource{Type: names.LB}, time.Now()
			if err := w.Provider(t, nil).Apply(r, balancer(w)); wantError {
				fails(t, err, "out of addresses")
			} else {
				ok(t, err)
			}
			if r.State == nil || r.Tainted != wantError || time.Since(start) > time.Second {
				t.Errorf("%s: in state %t, tainted %t, after %s", state, r.State != nil, r.Tainted, time.Since(start))
			}
		})
	}
}
