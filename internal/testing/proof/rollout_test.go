package proof

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func waiting(w *tfsim.World) object {
	return tfsim.With(tfsim.Service(w), object{"desired_count": 2, "wait_for_steady_state": true})
}

func deployed(t *testing.T, w *tfsim.World, config object, next fakeaws.Rollout) *tfsim.Resource {
	t.Helper()
	r := &tfsim.Resource{Type: names.ECSService}
	tfsim.OK(t, w.Provider(t, nil).Apply(r, config))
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
					tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
						rollout.Reason = "tasks keep crashing"
						r := deployed(t, w, waiting(w), rollout)
						w.Fake.Configure(func(s *fakeaws.Settings) { s.ClockSkew = skew })
						if !records {
							w.Fake.Inject(fakeaws.Fault{Operation: "ListServiceDeployments", Times: fakeaws.Lasting, Effect: fakeaws.Refuse(400, "AccessDeniedException", "no")})
						}

						p, bad := w.Provider(t, nil), tfsim.With(waiting(w), object{"task_definition": "bad-fast:1"})
						err := p.Apply(r, bad)
						tfsim.Fails(t, err, "the deployment", "Last events")
						if records {
							tfsim.Fails(t, err, "tasks keep crashing")
						}
						tfsim.OK(t, p.Refresh(r))
						tfsim.Fails(t, p.Settled(r, bad), "not empty")
					})
				})
			}
		}
	}
}

func TestUnfinishedRolloutIsWaitedForAgain(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{Polls: 40})
		p, next := w.Provider(t, nil), tfsim.With(waiting(w), object{"task_definition": "bad-fast:1", "timeouts": object{"update": "30s"}})
		tfsim.Fails(t, p.Apply(r, next), "timeout after 30s", "Running", "Last events")

		tfsim.OK(t, p.Refresh(r))
		next["timeouts"] = nil
		tfsim.Fails(t, p.Settled(r, next), "wait_for_steady_state")
		w.Fake.ClearRequests()
		tfsim.OK(t, p.Apply(r, next))
		if len(w.Fake.Writes()) > 0 || len(w.Fake.Requests("DescribeServices")) < 3 {
			t.Errorf("want polls and no write, got %v", tfsim.Operations(w.Fake.Requests()))
		}
		tfsim.OK(t, p.Settled(r, next))
	})
}

func TestWaitEndsWithoutECSDeployments(t *testing.T) {
	for _, controller := range []string{"CODE_DEPLOY", "EXTERNAL"} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			config := tfsim.With(waiting(w), object{"deployment_controller": list{object{"type": controller}}})
			r := deployed(t, w, config, fakeaws.Rollout{})
			tfsim.OK(t, w.Provider(t, nil).Apply(r, tfsim.With(config, object{"desired_count": 3})))
		})
	}
}

func TestInterruptRollsBackOnlyWhenAsked(t *testing.T) {
	for asked, want := range map[bool]int{true: 1, false: 0} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			config := tfsim.With(waiting(w), object{"sigint_rollback": asked})
			r := deployed(t, w, config, fakeaws.Rollout{Polls: 1000})
			p := w.Provider(t, nil)
			time.AfterFunc(time.Minute, p.Stop)
			tfsim.Fails(t, p.Apply(r, tfsim.With(config, object{"task_definition": "bad-fast:1"})), "interrupted by Ctrl-C")
			if stops := w.Fake.Requests("StopServiceDeployment"); len(stops) != want || asked && stops[0].Body["stopType"] != "ROLLBACK" {
				t.Errorf("with sigint_rollback = %t, got %v", asked, stops)
			}
		})
	}
}

func TestLocalFlagsCallNothing(t *testing.T) {
	base := object{"force_new_deployment": true, "triggers": map[string]string{"build": "1"}}
	for _, flag := range []string{"force_delete", "force_new_deployment", "sigint_rollback", "wait_for_steady_state"} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			config := tfsim.With(tfsim.With(tfsim.Service(w), base), object{flag: false})
			r := deployed(t, w, config, fakeaws.Rollout{})
			p := w.Provider(t, nil)
			w.Fake.ClearRequests()
			tfsim.OK(t, p.Apply(r, tfsim.With(config, object{flag: true})))
			if calls := w.Fake.Requests(); len(calls) > 0 || r.State[flag] != true {
				t.Errorf("%s is %v after the calls %v", flag, r.State[flag], tfsim.Operations(calls))
			}
		})
	}
}

func TestLoadBalancerStates(t *testing.T) {
	for state, wantError := range map[string]bool{"failed": true, "active_impaired": false} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			w.Fake.Configure(func(s *fakeaws.Settings) {
				s.ProvisioningPolls, s.ProvisionedState, s.ProvisionedReason = 2, state, "out of addresses"
			})
			r, start := &tfsim.Resource{Type: names.LB}, time.Now()
			if err := w.Provider(t, nil).Apply(r, tfsim.Balancer(w)); wantError {
				tfsim.Fails(t, err, "out of addresses")
			} else {
				tfsim.OK(t, err)
			}
			if r.State == nil || r.Tainted != wantError || time.Since(start) > time.Second {
				t.Errorf("%s: in state %t, tainted %t, after %s", state, r.State != nil, r.Tainted, time.Since(start))
			}
		})
	}
}

func TestSomeoneElsesDeploymentIsLeftAlone(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := tfsim.With(waiting(w), object{"sigint_rollback": true})
		r := deployed(t, w, config, fakeaws.Rollout{Polls: 1000})
		theirs := *r
		tfsim.OK(t, w.Provider(t, nil).Apply(&theirs, tfsim.With(config, object{"task_definition": "bad-fast:1", "wait_for_steady_state": false})))

		p := w.Provider(t, nil)
		time.AfterFunc(time.Minute, p.Stop)
		tfsim.Fails(t, p.Apply(r, tfsim.With(config, object{"desired_count": 3})), "interrupted by Ctrl-C")
		if stops := w.Fake.Requests("StopServiceDeployment"); len(stops) > 0 {
			t.Errorf("stopped %v", stops)
		}
	})
}

func TestRollbackIsSeenBehindAPartialReply(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		build := func(n string) object {
			return tfsim.With(waiting(w), object{"force_new_deployment": true, "triggers": map[string]string{"build": n}})
		}
		r := deployed(t, w, build("1"), fakeaws.Rollout{Outcome: fakeaws.RollsBack})
		w.Fake.Inject(fakeaws.Fault{Operation: "UpdateService", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			delete(block.As[fakeaws.Object](reply["service"]), "deployments")
		})})
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, build("2")), "rolled back")
	})
}

// replay makes the next reads of the service show what it is like now, once an operation has been called.
func replay(t *testing.T, w *tfsim.World, r *tfsim.Resource, after string, times int) {
	t.Helper()
	var stale []byte
	w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) { stale, _ = json.Marshal(reply) })})
	tfsim.OK(t, w.Provider(t, nil).Refresh(r))
	w.Fake.Inject(fakeaws.Fault{Operation: after, After: func(fakeaws.Request) {
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Times: times, Effect: fakeaws.Reply(200, string(stale))})
	}})
}

func TestStaleReadsDoNotFailARollout(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{Polls: 2})
		replay(t, w, r, "UpdateService", 9)
		tfsim.OK(t, w.Provider(t, nil).Apply(r, tfsim.With(waiting(w), object{"task_definition": "bad-fast:1"})))
	})
}

func TestStaleReadDoesNotStopAReplacement(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, p := deployed(t, w, tfsim.Service(w), fakeaws.Rollout{}), w.Provider(t, nil)
		replay(t, w, r, "GetCallerIdentity", 2)
		tfsim.OK(t, p.Destroy(r))
		w.Provider(t, nil) // Its call starts the stale reads.
		tfsim.OK(t, p.Apply(r, tfsim.Service(w)))
	})
}

func TestStaleReadDoesNotHideANewNamespace(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, p, moved := deployed(t, w, tfsim.With(tfsim.Service(w), connected("internal", object{})), fakeaws.Rollout{}), w.Provider(t, nil), tfsim.With(tfsim.Service(w), connected("other", object{}))
		replay(t, w, r, "UpdateService", 1)
		tfsim.OK(t, p.Apply(r, moved))
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, moved))
	})
}

func TestRollbackThatPrecedesTheReplyIsSeen(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{})
		var unchanged []byte
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			unchanged, _ = json.Marshal(fakeaws.Object{"service": block.As[list](reply["services"])[0]})
		})})
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Refresh(r))
		w.Fake.Inject(fakeaws.Fault{Operation: "UpdateService", Effect: fakeaws.Reply(200, string(unchanged))})
		tfsim.Fails(t, p.Apply(r, tfsim.With(waiting(w), object{"task_definition": "bad-fast:1"})), "rolled back")
	})
}
