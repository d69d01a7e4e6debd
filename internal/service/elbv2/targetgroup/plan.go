package targetgroup

import (
	"context"
	"maps"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func groupRules() plan.Rules {
	staysNull := plan.Rule{ZeroIsValue: true}
	return plan.Rules{
		"ip_address_type":            plan.AnyCase,
		"protocol":                   plan.AnyCase,
		"protocol_version":           plan.AnyCase,
		"stickiness.cookie_duration": {Same: func(prior, _ any) bool { return prior == 0.0 }},                                         // AWS has none without a cookie.
		"health_check.port":          {Same: func(prior, next any) bool { return prior == "" || prior == trafficPort && next == "" }}, // AWS has neither for a Lambda function.
		"health_check.protocol":      {KeepSpelling: true, Same: func(prior, next any) bool { return prior == "" || plan.AnyCase.Same(prior, next) }},
		"deregistration_delay":       {Same: func(_, next any) bool { return next == "" }},
		"preserve_client_ip": {KeepSpelling: true, Same: func(prior, next any) bool {
			return canonical("preserve_client_ip", prior) == canonical("preserve_client_ip", next)
		}},

		"target_failover.on_deregistration":               staysNull,
		"target_failover.on_unhealthy":                    staysNull,
		"target_health_state." + terminateUnhealthy:       staysNull,
		"target_health_state.unhealthy_draining_interval": staysNull,
	}
}

func protocolIs(b block.Block, protocols ...string) plan.Answer {
	if block.IsUnknown(b["protocol"]) {
		return plan.Maybe
	}
	return plan.Known(slices.Contains(protocols, protocolOf(b)))
}

func adjust(ctx context.Context, p *resource.Planning) {
	isLambda := plan.Is(p.Desired["target_type"], lambda)
	for _, name := range []string{"port", "protocol", "vpc_id"} {
		if p.Creating() && isLambda == plan.Yes && p.Config[name] != nil {
			p.Warn(name, "Argument has no effect", "%s is not sent for a group whose target_type is \"lambda\". Leave it out.", name)
		}
		p.Keep(name, isLambda)
	}
	p.Keep("protocol_version", plan.Or(isLambda, plan.Not(protocolIs(p.Desired, application...))))
	for name, protocols := range attributeBlocks {
		p.Keep(name, plan.Or(plan.Is(p.Desired["target_type"], lambda, "alb"), plan.Not(protocolIs(p.Desired, protocols...))))
	}
	if p.Creating() {
		return
	}

	for name := range settings {
		if name != multiValueHeaders { // Such a group has no other attribute, so an import leaves them null.
			p.Keep(name, plan.Is(p.Desired["target_type"], lambda, "alb"))
		}
	}
	forgetHTTPCheck(p)
	if isOffWithoutCookie(p.Desired) || p.Prior.Child("stickiness").String("type") != "app_cookie" {
		p.KeepUnder("stickiness", plan.Rules{"stickiness.cookie_name": {Same: func(_, _ any) bool { return true }}})
	}

	if replaced := p.Replaced(); len(replaced) > 0 {
		warnIfInUse(ctx, p, replaced[0])
	}
}

// isOffWithoutCookie reports whether stickiness is off and names no cookie. AWS then keeps the last name, as a blank one is not sent.
func isOffWithoutCookie(group block.Block) bool {
	stickiness := group.Child("stickiness")
	return stickiness["enabled"] == false && plan.Is(stickiness["cookie_name"], "") == plan.Yes
}

// forgetHTTPCheck lets AWS choose the path and the matcher anew when a check turns to TCP or from it.
func forgetHTTPCheck(p *resource.Planning) {
	configured, check := p.Config.Child("health_check"), maps.Clone(p.Desired.Child("health_check"))
	if configured == nil || check == nil || protocolIs(check, "TCP") == protocolIs(p.Prior.Child("health_check"), "TCP") {
		return
	}
	for _, name := range []string{"path", "matcher"} {
		if configured.String(name) == "" {
			check[name] = block.Unknown
		}
	}
	p.Set("health_check", []block.Block{check})
}
