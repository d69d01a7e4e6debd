package listener_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func converge(t *testing.T, w *tfsim.World, base block.Block, steps ...block.Block) *tfsim.Resource {
	t.Helper()
	r := &tfsim.Resource{Type: "aws_lb_listener"}
	for _, changes := range steps {
		p, config := w.Provider(t, nil), tfsim.With(base, changes)
		if err := errors.Join(p.Apply(r, config), p.Refresh(r), p.Settled(r, config)); err != nil || len(p.Warnings) > 0 {
			t.Fatalf("%v: %v, %q", changes, err, p.Warnings)
		}
	}
	return r
}

func TestAListenerLeavesHTTPSAndComesBack(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		const header = "routing_http_request_x_amzn_tls_version_header_name"
		verify := []block.Block{{"mode": "verify", "trust_store_arn": "arn:aws:elasticloadbalancing:us-east-1:123456789012:truststore/a/1"}}
		converge(t, w, tfsim.Listener(t, w, tfsim.FixedResponse()),
			block.Block{"mutual_authentication": verify},
			block.Block{"mutual_authentication": []block.Block{{"mode": "off", "ignore_client_certificate_expiry": false}}},
			block.Block{"protocol": "http", "certificate_arn": nil},
			block.Block{"protocol": "HTTPS", header: "X-Version"})
	})
}

func TestARemovedALPNPolicyIsCleared(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		group := w.Made(t, "aws_lb_target_group", tfsim.With(tfsim.TargetGroup(w, "tcp"), block.Block{"protocol": "TCP"}))
		balancer := w.Made(t, "aws_lb", tfsim.With(tfsim.Balancer(w), block.Block{"load_balancer_type": "network"}))
		base := tfsim.With(tfsim.Listener(t, w, tfsim.Forward(group)), block.Block{"load_balancer_arn": balancer.State["arn"], "protocol": "TLS"})
		r := converge(t, w, base, block.Block{"alpn_policy": "HTTP2Only"}, nil)
		if held := fmt.Sprint(w.Fake.Snapshot()["elb/listener"][r.State.String("id")]); !strings.Contains(held, "AlpnPolicy:[None]") {
			t.Errorf("AWS holds %s", held)
		}
	})
}

func TestAGatewayListenerHasNoPortOrProtocol(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		group := w.Made(t, "aws_lb_target_group", tfsim.With(tfsim.TargetGroup(w, "geneve"), block.Block{"protocol": "GENEVE", "port": 6081}))
		balancer := w.Made(t, "aws_lb", tfsim.With(tfsim.Balancer(w), block.Block{"load_balancer_type": "gateway"}))
		base := block.Block{"load_balancer_arn": balancer.State["arn"], "default_action": []block.Block{tfsim.Forward(group)}, "tags": map[string]string{"a": "b"}}
		converge(t, w, base, block.Block{"tcp_idle_timeout_seconds": 60}, block.Block{"tcp_idle_timeout_seconds": 90})
	})
}

func TestOnlyABlankHeaderIsCleared(t *testing.T) {
	const origin = "routing_http_response_access_control_allow_origin_header_value"
	for written, want := range map[any]string{nil: "*", "": ""} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			r := converge(t, w, tfsim.Listener(t, w, tfsim.FixedResponse()), block.Block{origin: ""}, block.Block{origin: "*"}, block.Block{origin: written})
			if got := r.State[origin]; got != want {
				t.Errorf("after %#v, the header is %#v", written, got)
			}
		})
	}
}

func TestSettingsOfAnotherProtocolStayOutOfState(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		const header = "routing_http_request_x_amzn_tls_version_header_name"
		https, r := tfsim.Listener(t, w, tfsim.FixedResponse()), &tfsim.Resource{Type: "aws_lb_listener"}
		tfsim.Converges(t, w, r, tfsim.With(https, block.Block{header: "X-Version"}))
		p := tfsim.Converges(t, w, r, tfsim.With(https, block.Block{"protocol": "HTTP", "certificate_arn": nil, "tcp_idle_timeout_seconds": 60}))
		if !p.Warned("tcp_idle_timeout_seconds is not sent") || r.State.String(header) != "" || r.State.Int("tcp_idle_timeout_seconds") != 0 {
			t.Errorf("warnings %q, state %v", p.Warnings, r.State)
		}
		w.Fake.ClearRequests()
		if tfsim.Converges(t, w, r, tfsim.With(https, block.Block{"protocol": "HTTPS"})); len(w.Fake.Requests("ModifyListenerAttributes")) > 0 {
			t.Error("the old header was sent again")
		}
	})
}

func TestBlanksInABlockOfAnotherTypeOnlyWarn(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		action := tfsim.With(tfsim.FixedResponse(), block.Block{
			"authenticate_cognito": []block.Block{{"user_pool_arn": "", "user_pool_client_id": "", "user_pool_domain": ""}},
			"forward":              []block.Block{{"target_group": []block.Block{{"arn": ""}}}},
		})
		if p := tfsim.Converges(t, w, &tfsim.Resource{Type: "aws_lb_listener"}, tfsim.Listener(t, w, action)); !p.Warned("has no effect") {
			t.Errorf("warnings: %q", p.Warnings)
		}
	})
}
