package targetgroup_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

type (
	object = block.Block
	list   = []block.Block
)

const groupType = "aws_lb_target_group"

func TestReplacingAGroupInUse(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := tfsim.TargetGroup(w, "web")
		group, other := w.Made(t, groupType, config), w.Made(t, groupType, tfsim.TargetGroup(w, "other"))
		replacement, p := tfsim.With(config, object{"port": 81}), w.Provider(t, nil)
		if _, err := p.Plan(group, replacement); err != nil || len(p.Warnings) > 0 {
			t.Fatalf("a group that nothing uses: %v, %q", err, p.Warnings)
		}

		listener := w.Made(t, "aws_lb_listener", tfsim.Listener(t, w, tfsim.Forward(group)))
		rule := w.Made(t, "aws_lb_listener_rule", tfsim.ListenerRule(listener, "/a", tfsim.Weighted([]*tfsim.Resource{other, group}, 1, 0)))
		bystander := w.Made(t, "aws_lb_listener_rule", tfsim.ListenerRule(listener, "/b", tfsim.Forward(other)))
		err := p.Apply(group, replacement)
		for _, said := range []error{err, errors.New(fmt.Sprint(p.Warnings))} {
			tfsim.Fails(t, said, "create_before_destroy", "name_prefix", listener.State.String("id"), rule.State.String("id"))
			if strings.Contains(said.Error(), bystander.State.String("id")) {
				t.Errorf("a rule that does not use the group is named: %v", said)
			}
		}

		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeRules", Times: fakeaws.Lasting, Effect: fakeaws.Refuse(403, "AccessDenied", "injected")})
		if _, err := p.Plan(group, replacement); err != nil || !p.Warned(listener.State.String("load_balancer_arn")) {
			t.Errorf("without the permission to see rules: %v, %q", err, p.Warnings)
		}
	})
}

func TestSettingsThatDoNotFitAreRefusedByName(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		for _, c := range []struct {
			want    string
			changes object
		}{
			{"health_check[0].protocol", object{"health_check": list{{"protocol": "TCP"}}}},
			{"health_check[0].protocol", object{"target_type": "lambda", "health_check": list{{"protocol": "tcp"}}}},
			{"health_check[0].protocol", object{"target_type": "alb", "protocol": "TCP", "health_check": list{{"protocol": "TCP"}}}},
			{"health_check[0].path", object{"protocol": "TCP", "health_check": list{{"protocol": "TCP", "path": "/"}}}},
			{"health_check[0].matcher", object{"protocol": "UDP", "health_check": list{{"protocol": "TCP", "matcher": "200"}}}},
			{"health_check[0].matcher", object{"protocol_version": "GRPC", "health_check": list{{"matcher": "200"}}}},
			{"health_check[0].matcher", object{"health_check": list{{"matcher": "12"}}}},
			{"health_check[0].enabled", object{"health_check": list{{"enabled": false}}}},
			{"health_check[0].timeout", object{"health_check": list{{"interval": 5, "timeout": 5}}}},
			{"health_check[0].interval", object{"health_check": list{{"interval": 5}}}},
			{"health_check[0].interval", object{"target_type": "lambda", "health_check": list{{"enabled": true}}}},
			{"enable_unhealthy_connection_termination", object{"protocol": "UDP", "target_health_state": list{{"enable_unhealthy_connection_termination": true}}}},
			{"stickiness[0].type", object{"stickiness": list{{"type": "source_ip"}}}},
			{"stickiness[0].type", object{"protocol": "TCP", "stickiness": list{{"type": "lb_cookie", "enabled": false}}}},
			{"stickiness[0].type", object{"protocol": "GENEVE", "stickiness": list{{"type": "source_ip"}}}},
			{"stickiness[0].enabled", object{"protocol": "TLS", "stickiness": list{{"type": "source_ip"}}}},
			{"stickiness[0].enabled", object{"target_type": "lambda", "stickiness": list{{"type": "lb_cookie"}}}},
			{"stickiness[0].cookie_name", object{"stickiness": list{{"type": "app_cookie"}}}},
			{"vpc_id is required", object{"vpc_id": nil}},
		} {
			_, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: groupType}, tfsim.With(tfsim.TargetGroup(w, "web"), c.changes))
			tfsim.Fails(t, err, c.want)
		}
	})
}

func TestWhatAWSFillsInSettles(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		group := &tfsim.Resource{Type: groupType}
		for _, changes := range (list{
			{"protocol": "tcp", "protocol_version": "HTTP1", "preserve_client_ip": "0", "health_check": list{{"path": "/up"}}},
			{"protocol": "TCP", "health_check": list{{"protocol": "TCP", "path": "", "matcher": ""}}, "stickiness": list{{"type": "source_ip", "cookie_duration": 5}}},
			{"protocol": "TCP", "health_check": list{{"protocol": "https"}}},
			{"protocol": "UDP", "connection_termination": false},
			{"protocol": "TCP", "target_type": "alb", "deregistration_delay": "5"},
			{"target_type": "lambda", "health_check": list{{"enabled": false, "interval": 35}}, "stickiness": list{{"type": "lb_cookie", "enabled": false}}},
			{"stickiness": list{{"type": "lb_cookie", "cookie_name": "unused"}}, "target_failover": list{{"on_unhealthy": "rebalance", "on_deregistration": "rebalance"}}},
			{"stickiness": list{{"type": "app_cookie", "cookie_name": "session"}}},
			{"stickiness": list{{"type": "app_cookie", "enabled": false}}},
			{"target_group_health": list{{"dns_failover": list{{}}}}, "deregistration_delay": ""},
		}) {
			p, config := w.Provider(t, nil), tfsim.With(tfsim.TargetGroup(w, "web"), changes)
			if err := errors.Join(p.Apply(group, config), p.Refresh(group), p.Settled(group, config)); err != nil || p.Warned("does not show") {
				t.Fatalf("%v: %v, %q", changes, err, p.Warnings)
			}
			imported, err := p.Import(groupType, group.State.String("id"))
			tfsim.OK(t, err)
			generated, err := p.GenerateConfig(imported)
			tfsim.OK(t, errors.Join(err, p.Settled(imported, generated)))
		}
	})
}

func TestEveryNetworkProtocolGetsItsHealthState(t *testing.T) {
	for _, protocol := range []string{"TCP", "TLS", "UDP", "TCP_UDP"} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			tfsim.Converges(t, w, &tfsim.Resource{Type: "aws_lb_target_group"}, tfsim.With(tfsim.TargetGroup(w, "net"), block.Block{
				"protocol": protocol, "target_health_state": []block.Block{{"enable_unhealthy_connection_termination": false, "unhealthy_draining_interval": 4321}},
			}))
			if sent := fmt.Sprint(w.Fake.Requests("ModifyTargetGroupAttributes")); !strings.Contains(sent, "4321") {
				t.Errorf("%s: sent %s", protocol, sent)
			}
		})
	}
}
