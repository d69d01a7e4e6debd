package listener

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

func listenerRules() plan.Rules {
	rules := action.Rules(actions)
	rules["protocol"], rules[mutualTLS+".mode"], rules[mutualTLS+".advertise_trust_store_ca_names"] = plan.AnyCase, plan.AnyCase, plan.AnyCase
	rules["alpn_policy"] = plan.Rule{KeepSpelling: true, Same: func(prior, next any) bool {
		return strings.EqualFold(cmp.Or(block.As[string](prior), noALPN), cmp.Or(block.As[string](next), noALPN))
	}}
	return rules
}

func adjust(_ context.Context, p *resource.Planning) {
	action.Adjust(p, actions)
	if p.Creating() {
		return
	}
	// What AWS has filled in for one protocol does not carry over to another.
	newProtocol := p.Changed("protocol")
	if plan.Is(p.Config["ssl_policy"], "") == plan.Yes {
		p.Recompute("ssl_policy", plan.And(newProtocol, plan.Not(plan.And(isSecure(p.Prior), isSecure(p.Desired)))))
	}
	if plan.Empty(p.Config[mutualTLS]) == plan.Yes {
		p.Recompute(mutualTLS, newProtocol)
	}
	had := attributesOf(p.Prior)
	for _, a := range attributeTable() {
		if !slices.ContainsFunc(had, func(other attribute) bool { return other.key == a.key }) {
			p.Keep(a.argument(), plan.Not(newProtocol))
		} else if p.Config[a.argument()] == "" {
			p.Set(a.argument(), "") // Leaving a header out keeps it, so this is the way to clear one.
		}
	}
}

func isSecure(listener block.Block) plan.Answer {
	if block.IsUnknown(listener["protocol"]) {
		return plan.Maybe
	}
	return plan.Is(protocolOf(listener), "HTTPS", "TLS")
}

func check(p *resource.Planning) error {
	problems := []error{action.Check(p, actions)}
	if plan.And(p.Changed("protocol", "certificate_arn"), isSecure(p.Desired), plan.Is(p.Desired["certificate_arn"], "")) == plan.Yes {
		problems = append(problems, block.Path{"certificate_arn"}.Problem("Missing certificate",
			"certificate_arn is required when protocol is %s. Give it a value, or choose a protocol without TLS.", protocolOf(p.Desired)))
	}
	if settings := p.Desired.Child(mutualTLS); verifies(settings) && plan.And(p.Changed(mutualTLS), plan.Is(settings["trust_store_arn"], "")) == plan.Yes {
		path := block.Path{mutualTLS, 0, "trust_store_arn"}
		problems = append(problems, path.Problem("Missing trust store", "%s is required when mode is verify. Give it a value.", path))
	}
	return errors.Join(problems...)
}
