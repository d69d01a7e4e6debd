package fakeaws_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
)

func (w *world) targetGroupInput(name string) *elb.CreateTargetGroupInput {
	return &elb.CreateTargetGroupInput{Name: &name, Protocol: "HTTP", Port: aws.Int32(80), VpcId: &w.fixtures.VPCID, TargetType: "ip"}
}

func (w *world) createTargetGroup(name string) (arn *string) {
	return must(w.elb.CreateTargetGroup(w.t.Context(), w.targetGroupInput(name))).TargetGroups[0].TargetGroupArn
}

func forwardTo(group *string) types.Action {
	return types.Action{Type: "forward", TargetGroupArn: group, Order: aws.Int32(2)}
}

func (w *world) createListener(actions ...types.Action) (arn *string) {
	return must(w.elb.CreateListener(w.t.Context(), &elb.CreateListenerInput{
		LoadBalancerArn: w.createLoadBalancer(nil), Protocol: "HTTPS", Port: aws.Int32(443), DefaultActions: actions,
		Certificates: []types.Certificate{{CertificateArn: new("arn:aws:acm:us-east-1:123456789012:certificate/one")}},
	})).Listeners[0].ListenerArn
}

func (w *world) createRule(listener *string, priority int32, actions ...types.Action) (*elb.CreateRuleOutput, error) {
	return w.elb.CreateRule(w.t.Context(), &elb.CreateRuleInput{
		ListenerArn: listener, Priority: &priority, Actions: actions,
		Conditions: []types.RuleCondition{{Field: new("path-pattern"), Values: []string{"/"}}},
	})
}

func TestTargetGroups(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	arn := w.createTargetGroup("web")
	wantEqual(t, "ARN of a repeat", w.createTargetGroup("web"), arn)
	for want, edit := range map[string]func(*elb.CreateTargetGroupInput){
		"DuplicateTargetGroupName":  func(in *elb.CreateTargetGroupInput) { in.Port = aws.Int32(81) },
		"'TCP' is not supported":    func(in *elb.CreateTargetGroupInput) { in.HealthCheckProtocol = "TCP" },
		"for TCP health checks":     func(in *elb.CreateTargetGroupInput) { in.Protocol, in.HealthCheckPath = "TCP", new("/") },
		"smaller than the interval": func(in *elb.CreateTargetGroupInput) { in.HealthCheckTimeoutSeconds = aws.Int32(30) },
		"target type 'lambda'":      func(in *elb.CreateTargetGroupInput) { in.TargetType = "lambda" },
	} {
		in := w.targetGroupInput("web")
		edit(in)
		wantRefusal(t, errorOf(w.elb.CreateTargetGroup(ctx, in)), want)
	}
	wantRefusal(t, errorOf(w.elb.ModifyTargetGroupAttributes(ctx, &elb.ModifyTargetGroupAttributesInput{
		TargetGroupArn: arn, Attributes: []types.TargetGroupAttribute{{Key: new("stickiness.type"), Value: new("source_ip")}},
	})), "Stickiness type")

	listener := w.createListener(forwardTo(arn))
	wantRefusal(t, errorOf(w.elb.DeleteTargetGroup(ctx, &elb.DeleteTargetGroupInput{TargetGroupArn: arn})), "ResourceInUse")
	tags := must(w.elb.DescribeTags(ctx, &elb.DescribeTagsInput{ResourceArns: []string{*arn, *listener}}))
	wantEqual(t, "tags of two kinds", len(tags.TagDescriptions), 2)
	must(w.elb.DeleteLoadBalancer(ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: w.createLoadBalancer(nil)}))
	must(w.elb.DeleteTargetGroup(ctx, &elb.DeleteTargetGroupInput{TargetGroupArn: arn}))
	wantRefusal(t, errorOf(w.elb.DescribeTags(ctx, &elb.DescribeTagsInput{ResourceArns: []string{*listener}})), "ListenerNotFound")
}

func TestActions(t *testing.T) {
	w := newWorld(t)
	group := w.createTargetGroup("web")
	listener := w.createListener(forwardTo(group))
	oidc := types.Action{Type: "authenticate-oidc", Order: aws.Int32(1), AuthenticateOidcConfig: &types.AuthenticateOidcActionConfig{
		Issuer: new("i"), AuthorizationEndpoint: new("a"), TokenEndpoint: new("t"), UserInfoEndpoint: new("u"), ClientId: new("c"),
		AuthenticationRequestExtraParams: map[string]string{"prompt": "login"},
	}}
	wantRefusal(t, errorOf(w.createRule(listener, 1, oidc, forwardTo(group))), "client secret")
	oidc.AuthenticateOidcConfig.ClientSecret = new("hush")
	actions := must(w.createRule(listener, 1, oidc, forwardTo(group))).Rules[0].Actions
	wantJSON(t, actions, `"ClientSecret":null`)
	wantJSON(t, actions, `{"prompt":"login"}`)
	wantJSON(t, actions, `"Enabled":false},"TargetGroups":[{"TargetGroupArn":"`+*group+`","Weight":1}]`)

	echoed := actions[0]
	echoed.ForwardConfig.TargetGroupStickinessConfig.DurationSeconds = aws.Int32(0)
	wantRefusal(t, errorOf(w.createRule(listener, 2, echoed)), "between 1 and 604800")
	echoed.TargetGroupArn = w.createTargetGroup("other")
	wantRefusal(t, errorOf(w.createRule(listener, 2, echoed)), "same single target group")
}

func TestRulePriorities(t *testing.T) {
	w := newWorld(t)
	action := forwardTo(w.createTargetGroup("web"))
	listener := w.createListener(action)
	one, two := must(w.createRule(listener, 1, action)).Rules[0].RuleArn, must(w.createRule(listener, 2, action)).Rules[0].RuleArn
	wantRefusal(t, errorOf(w.createRule(listener, 2, action)), "PriorityInUse")
	wantRefusal(t, errorOf(w.createRule(listener, 50001, action)), "between 1 and 50000")

	swap := []types.RulePriorityPair{{RuleArn: one, Priority: aws.Int32(2)}, {RuleArn: two, Priority: aws.Int32(1)}}
	wantRefusal(t, errorOf(w.elb.SetRulePriorities(t.Context(), &elb.SetRulePrioritiesInput{RulePriorities: swap[:1]})), "PriorityInUse")
	must(w.elb.SetRulePriorities(t.Context(), &elb.SetRulePrioritiesInput{RulePriorities: swap}))
	rules := must(w.elb.DescribeRules(t.Context(), &elb.DescribeRulesInput{ListenerArn: listener})).Rules
	wantEqual(t, "order", []string{*rules[0].RuleArn, *rules[1].RuleArn, *rules[2].Priority}, []string{*two, *one, "default"})
}
