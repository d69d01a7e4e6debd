package listenerrule_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestANetworkRuleMatchesAnIPVersion(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		balancer := w.Made(t, "aws_lb", tfsim.With(tfsim.Balancer(w), block.Block{"load_balancer_type": "network"}))
		forward := tfsim.Forward(w.Made(t, "aws_lb_target_group", tfsim.With(tfsim.TargetGroup(w, "tcp"), block.Block{"protocol": "TCP"})))
		listener := w.Made(t, "aws_lb_listener", block.Block{"load_balancer_arn": balancer.State["arn"], "port": 80, "protocol": "TCP", "default_action": []block.Block{forward}})
		config := tfsim.With(tfsim.ListenerRule(listener, "", forward), block.Block{"condition": []block.Block{{"source_ip": []block.Block{{"ip_address_type": "ipv6"}}}}})
		p := w.Provider(t, nil)
		imported, err := p.Import(ruleType, w.Made(t, ruleType, config).State.String("id"))
		tfsim.OK(t, err)
		tfsim.OK(t, p.Settled(imported, config))
	})
}

func TestAConditionHoldsOneTest(t *testing.T) {
	withRules(t, nil, func(f *fleet) {
		values := []block.Block{{"values": []string{"a"}}}
		for want, condition := range map[string]block.Block{
			"holds []":                             {},
			`holds ["host_header" "path_pattern"]`: {"host_header": values, "path_pattern": values},
			"source_ip has nothing to match":       {"source_ip": []block.Block{{}}},
		} {
			_, err := f.w.Provider(f, nil).Plan(&tfsim.Resource{Type: ruleType}, tfsim.With(f.config(nil), block.Block{"condition": []block.Block{condition}}))
			tfsim.Fails(f.T, err, want)
		}
	})
}
