package proof

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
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

func TestSomeoneElsesDeploymentIsLeftAlone(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		config := with(waiting(w), object{"sigint_rollback": true})
		r := deployed(t, w, config, fakeaws.Rollout{Polls: 1000})
		theirs := *r
		ok(t, w.Provider(t, nil).Apply(&theirs, with(config, object{"task_definition": "bad-fast:1", "wait_for_steady_state": false})))

		p := w.Provider(t, nil)
		time.AfterFunc(time.Minute, p.Stop)
		fails(t, p.Apply(r, with(config, object{"desired_count": 3})), "context canceled")
		if stops := w.Fake.Requests("StopServiceDeployment"); len(stops) > 0 {
			t.Errorf("stopped %v", stops)
		}
	})
}

func TestRollbackIsSeenBehindAPartialReply(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		build := func(n string) object {
			return with(waiting(w), object{"force_new_deployment": true, "triggers": map[string]string{"build": n}})
		}
		r := deployed(t, w, build("1"), fakeaws.Rollout{Outcome: fakeaws.RollsBack})
		w.Fake.Inject(fakeaws.Fault{Operation: "UpdateService", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			delete(block.As[fakeaws.Object](reply["service"]), "deployments")
		})})
		fails(t, w.Provider(t, nil).Apply(r, build("2")), "rolled back")
	})
}

// replay makes the next reads of the service show what it is like now, once an operation has been called.
func replay(t *testing.T, w *tfsim.World, r *tfsim.Resource, after string, times int) {
	t.Helper()
	var stale []byte
	w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) { stale, _ = json.Marshal(reply) })})
	ok(t, w.Provider(t, nil).Refresh(r))
	w.Fake.Inject(fakeaws.Fault{Operation: after, After: func(fakeaws.Request) {
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Times: times, Effect: fakeaws.Reply(200, string(stale))})
	}})
}

func TestStaleReadsDoNotFailARollout(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{Polls: 2})
		replay(t, w, r, "UpdateService", 9)
		ok(t, w.Provider(t, nil).Apply(r, with(waiting(w), object{"task_definition": "bad-fast:1"})))
	})
}

func TestStaleReadDoesNotStopAReplacement(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		r, p := deployed(t, w, service(w), fakeaws.Rollout{}), w.Provider(t, nil)
		replay(t, w, r, "GetCallerIdentity", 2)
		ok(t, p.Destroy(r))
		w.Provider(t, nil) // Its call starts the stale reads.
		ok(t, p.Apply(r, service(w)))
	})
}

func TestStaleReadDoesNotHideANewNamespace(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		r, p, moved := deployed(t, w, with(service(w), connected("internal", object{})), fakeaws.Rollout{}), w.Provider(t, nil), with(service(w), connected("other", object{}))
		replay(t, w, r, "UpdateService", 1)
		ok(t, p.Apply(r, moved))
		ok(t, p.Refresh(r))
		ok(t, p.Settled(r, moved))
	})
}

func TestRollbackThatPrecedesTheReplyIsSeen(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{})
		var unchanged []byte
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			unchanged, _ = json.Marshal(fakeaws.Object{"service": block.As[list](reply["services"])[0]})
		})})
		p := w.Provider(t, nil)
		ok(t, p.Refresh(r))
		w.Fake.Inject(fakeaws.Fault{Operation: "UpdateService", Effect: fakeaws.Reply(200, string(unchanged))})
		fails(t, p.Apply(r, with(waiting(w), object{"task_definition": "bad-fast:1"})), "rolled back")
	})
}
