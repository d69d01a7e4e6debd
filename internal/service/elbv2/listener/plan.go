package listener

import (
	"cmp"
	"context"
	"errors"
	"maps"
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
	adjustMutualTLS(p)
	adjustAttributes(p)
	if p.Creating() {
		return
	}
	p.Keep("port", plan.Is(p.Config["port"], 0.0)) // No call can take a listener's port away.
	// What AWS has filled in for one protocol does not carry over to another.
	newProtocol := p.Changed("protocol")
	if plan.Is(p.Config["ssl_policy"], "") == plan.Yes {
		p.Recompute("ssl_policy", plan.And(newProtocol, plan.Not(plan.And(isSecure(p.Prior), isSecure(p.Desired)))))
	}
	if plan.Empty(p.Config[mutualTLS]) == plan.Yes {
		p.Recompute(mutualTLS, newProtocol)
	}
}

// adjustMutualTLS leaves out the settings that only the mode verify has, so that they do not come back with it.
func adjustMutualTLS(p *resource.Planning) {
	const advertise = "advertise_trust_store_ca_names"
	written, settings := p.Config.Child(mutualTLS), maps.Clone(p.Desired.Child(mutualTLS))
	if written == nil || settings == nil {
		return
	}
	if written.String(advertise) == "" && !block.IsUnknown(written[advertise]) && (!verifies(p.Prior.Child(mutualTLS)) || !verifies(settings)) {
		settings[advertise] = block.Unknown // AWS chooses.
	}
	if !verifies(settings) {
		for name, unset := range map[string]any{advertise: "", "ignore_client_certificate_expiry": false, "trust_store_arn": ""} {
			if block.IsUnknown(settings["mode"]) {
				settings[name] = block.Unknown
				continue
			}
			if value := written[name]; value != nil && value != unset && value != "off" {
				p.Warn(mutualTLS, "Setting has no effect", "%s is sent only when mode is verify. Remove it.", name)
			}
			settings[name] = unset
		}
	}
	p.Set(mutualTLS, []block.Block{settings})
}

func adjustAttributes(p *resource.Planning) {
	protocolKnown := !block.IsUnknown(p.Config["protocol"]) && (p.Desired.String("protocol") != "" || p.Desired.String("load_balancer_arn") != "")
	for _, a := range attributeTable() {
		name := a.argument()
		switch applies := a.appliesTo(p.Desired); {
		case !protocolKnown:
			p.Recompute(name, plan.Maybe)
		case !applies:
			p.KeepUnsupported(name, plan.Yes, "AWS has it only for "+strings.Join(a.protocols, ", "))
			p.Recompute(name, p.Changed("protocol"))
		case p.Creating():
		case p.Config[name] == "":
			p.Set(name, "") // Leaving a header out keeps it, so this is the way to clear one.
		case p.Config[name] == nil && !a.appliesTo(p.Prior):
			p.Recompute(name, plan.Yes)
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
