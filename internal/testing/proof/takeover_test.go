package proof

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestAnUnclearCreateTakesNothingThatIsNotItsOwn has the create fail with no effect while someone else takes the name.
func TestAnUnclearCreateTakesNothingThatIsNotItsOwn(t *testing.T) {
	type race struct {
		operation string
		config    func(*testing.T, *tfsim.World) block.Block
		theirs    block.Block
	}
	fixed := func(config block.Block) func(*testing.T, *tfsim.World) block.Block {
		return func(*testing.T, *tfsim.World) block.Block { return config }
	}
	redirect := []block.Block{{"type": "redirect", "redirect": []block.Block{{"port": "8443", "status_code": "HTTP_301"}}}}
	for typeName, r := range map[string]race{
		"aws_lb_listener_rule": {"CreateRule", func(t *testing.T, w *tfsim.World) block.Block {
			listener := w.Made(t, "aws_lb_listener", tfsim.Listener(t, w, tfsim.FixedResponse()))
			return tfsim.With(tfsim.ListenerRule(listener, "/", tfsim.FixedResponse()), block.Block{"priority": 10})
		}, block.Block{"action": redirect}},
		"aws_lb_listener": {"CreateListener", func(t *testing.T, w *tfsim.World) block.Block { return tfsim.Listener(t, w, tfsim.FixedResponse()) }, block.Block{"default_action": redirect}},
		"aws_lb": {"CreateLoadBalancer", func(_ *testing.T, w *tfsim.World) block.Block {
			return block.Block{"name": "app", "subnets": w.SubnetIDs, "internal": false}
		}, block.Block{"internal": true}},
		"aws_lb_target_group": {"CreateTargetGroup", func(_ *testing.T, w *tfsim.World) block.Block { return tfsim.TargetGroup(w, "app") }, block.Block{"port": 81}},
		"aws_ecs_service":     {"CreateService", func(_ *testing.T, w *tfsim.World) block.Block { return tfsim.Service(w) }, block.Block{"enable_execute_command": true}},
		"aws_security_group":  {"CreateSecurityGroup", func(_ *testing.T, w *tfsim.World) block.Block { return block.Block{"name": "app", "vpc_id": w.VPCID} }, block.Block{"description": "theirs"}},
		"aws_vpc_security_group_ingress_rule": {"AuthorizeSecurityGroupIngress", func(_ *testing.T, w *tfsim.World) block.Block {
			return block.Block{"security_group_id": w.SecurityGroupIDs[0], "ip_protocol": "-1", "cidr_ipv4": "10.0.0.0/16"}
		}, block.Block{"description": "theirs"}},
		"aws_iam_role":             {"CreateRole", fixed(block.Block{"name": "app", "assume_role_policy": trustTasks}), block.Block{"description": "theirs"}},
		"aws_iam_policy":           {"CreatePolicy", fixed(block.Block{"name": "app", "policy": readAll}), block.Block{"description": "theirs"}},
		"aws_cloudwatch_log_group": {"CreateLogGroup", fixed(block.Block{"name": "app", "log_group_class": "STANDARD"}), block.Block{"log_group_class": "INFREQUENT_ACCESS"}},
	} {
		for name, theirs := range map[string]block.Block{"settings": r.theirs, "tags": {"tags": map[string]string{"team": "theirs"}}} {
			t.Run(typeName+" with other "+name, func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					config := tfsim.With(r.config(t, w), block.Block{"tags": map[string]string{"team": "ours"}})
					other := tfsim.Change{Config: tfsim.With(config, theirs)}
					w.Fake.Inject(fakeaws.Fault{Operation: r.operation, Effect: fakeaws.Refuse(500, "InternalFailure", "oops"), After: func(fakeaws.Request) {
						other.Resource = w.Made(t, typeName, other.Config)
					}})
					ours := &tfsim.Resource{Type: typeName}
					if err := w.Provider(t, nil).Apply(ours, config); err == nil || ours.State != nil || strings.Contains(err.Error(), "terraform import") {
						t.Fatalf("state %v, error %v", ours.State, err)
					}
					tfsim.AllSettled(t, w, other)
				})
			})
		}
	}
}

func TestTwoResourcesNeverHoldOneRule(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		listener := w.Made(t, "aws_lb_listener", tfsim.Listener(t, w, tfsim.FixedResponse()))
		config := tfsim.With(tfsim.ListenerRule(listener, "/", tfsim.FixedResponse()), block.Block{"priority": 10})
		p, first, second := w.Provider(t, nil), &tfsim.Resource{Type: "aws_lb_listener_rule"}, &tfsim.Resource{Type: "aws_lb_listener_rule"}
		w.Fake.Inject(fakeaws.Fault{Operation: "CreateRule", Effect: fakeaws.Refuse(500, "InternalFailure", "oops"), After: func(fakeaws.Request) {
			tfsim.OK(t, p.Apply(second, config))
		}})
		if tfsim.Fails(t, p.Apply(first, config), "PriorityInUse"); first.State != nil {
			t.Errorf("both hold %s", second.State["arn"])
		}
	})
}

func TestARevisionIsRegisteredOnce(t *testing.T) {
	config := func(image string) block.Block {
		return block.Block{"family": "app", "memory": "256", "container_definitions": `[{"name": "app", "image": "` + image + `"}]`}
	}
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Made(t, "aws_ecs_task_definition", config("ours")) // An older revision that is just like the new one.
		w.Fake.Inject(fakeaws.Fault{Operation: "RegisterTaskDefinition", Times: 8, Effect: fakeaws.DropBefore})
		w.Fake.Inject(fakeaws.Fault{Operation: "RegisterTaskDefinition", Nth: 9, Effect: fakeaws.DropAfter, After: func(fakeaws.Request) {
			w.Made(t, "aws_ecs_task_definition", config("pipeline"))
		}})
		r := &tfsim.Resource{Type: "aws_ecs_task_definition"}
		tfsim.OK(t, w.Provider(t, block.Block{"max_retries": 9}).Apply(r, config("ours")))
		if next := w.Made(t, r.Type, config("next")); r.State.Int("revision") != 2 || next.State.Int("revision") != 4 {
			t.Errorf("ours is revision %v, and the next is %v", r.State["revision"], next.State["revision"])
		}
	})
}

func TestAPolicyVersionIsStoredOnce(t *testing.T) {
	for _, delay := range []int{0, 100} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			w.Fake.Configure(func(s *fakeaws.Settings) { s.LongestPage = 1 })
			policy := made(t, w, "aws_iam_policy", block.Block{"name": "app", "policy": readAll, "delay_after_policy_creation_in_ms": delay})
			w.Fake.Inject(fakeaws.Fault{Operation: "CreatePolicyVersion", Times: fakeaws.Lasting, Effect: fakeaws.DropAfter})
			const changes = 6
			for i := range changes {
				tfsim.Converges(t, w, policy.Resource, tfsim.With(policy.Config, block.Block{"policy": strings.Replace(readAll, "GetObject", fmt.Sprint("Get", i), 1)}))
			}
			if stored, deleted := len(w.Fake.Requests("CreatePolicyVersion")), len(w.Fake.Requests("DeletePolicyVersion")); stored != changes || deleted != 2 {
				t.Errorf("%d versions stored and %d deleted", stored, deleted)
			}
			tfsim.OK(t, w.Provider(t, nil).Destroy(policy.Resource))
		})
	}
}
