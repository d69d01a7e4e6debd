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
	isLambda, hasNoAttributes := plan.Is(p.Desired["target_type"], lambda), plan.Is(p.Desired["target_type"], lambda, "alb")
	for _, name := range []string{"port", "protocol", "vpc_id"} {
		p.KeepUnsupported(name, isLambda, `target_type is "lambda"`)
	}
	p.Keep("protocol_version", plan.Or(isLambda, plan.Not(protocolIs(p.Desired, application...))))
	for name, protocols := range attributeBlocks {
		unsupported := plan.Or(hasNoAttributes, plan.Not(protocolIs(p.Desired, protocols...)))
		if name == "stickiness" && !p.Desired.Child(name).Bool("enabled") {
			p.Keep(name, unsupported)
		} else {
			p.KeepUnsupported(name, unsupported, "AWS does not have it for this protocol and target_type")
		}
	}
	for name := range settings {
		unsupported := hasNoAttributes
		if name == multiValueHeaders {
			unsupported = plan.Not(isLambda)
		}
		if p.Creating() { // As in hashicorp/aws, a new group's state has the defaults.
			unsupported = plan.And(unsupported, plan.Not(plan.Or(plan.Null(p.Config[name]), isDefault(name, p.Config[name]))))
		}
		p.KeepUnsupported(name, unsupported, "AWS does not have it for this target_type")
	}
	if p.Creating() {
		return
	}

	if plan.Empty(p.Config["stickiness"]) == plan.Yes && p.Prior.Child("stickiness").Bool("enabled") && len(p.Replaced()) == 0 {
		p.Warn("stickiness", "Stickiness stays on", "The group has stickiness on, and leaving the block out does not change that. "+
			"To turn it off, write a stickiness block with type = %q and enabled = false.", p.Prior.Child("stickiness").String("type"))
	}
	forgetHTTPCheck(p)
	if isOffWithoutCookie(p.Desired) || p.Prior.Child("stickiness").String("type") != "app_cookie" {
		p.KeepUnder("stickiness", plan.Rules{"stickiness.cookie_name": {Same: func(_, _ any) bool { return true }}})
	}

	if replaced := p.Replaced(); len(replaced) > 0 && !resource.LeavesNameOut(p.Config) {
		warnIfInUse(ctx, p, replaced[0])
	}
}

func isDefault(name string, value any) plan.Answer {
	if block.IsUnknown(value) {
		return plan.Maybe
	}
	return plan.Known(value == block.Plain(declared()[name].Default))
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
