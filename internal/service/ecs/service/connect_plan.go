package service

import (
	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// noteNamespace exists once this provider has written Service Connect. It holds the namespace as
// AWS spelt it in reply, which is the only link between a namespace's name and its ARN.
const noteNamespace = "service_connect_namespace"

// adjustServiceConnect keeps the block when it differs from state only in ways that mean nothing.
func adjustServiceConnect(p *resource.Planning) {
	if p.Changed(connect) == plan.No {
		return
	}
	replied, written := p.Notes[noteNamespace]
	guessed := false
	rules := plan.Rules{connect + ".namespace": {Same: func(prior, next any) bool {
		// With no note, as after an import, nothing in ECS ties a name to an ARN.
		guessed = !written && oneIsARN(block.As[string](prior), block.As[string](next))
		return guessed || written && next == replied && oneIsARN(block.As[string](prior), replied)
	}}}
	if !written {
		// hashicorp/aws writes 0 for a number that is left out, and sends the timeouts so.
		leftOut := plan.Rule{Same: func(prior, next any) bool { return prior == 0.0 && next == nil }, ZeroIsValue: true}
		for _, name := range []string{"ingress_port_override", "timeout.idle_timeout_seconds", "timeout.per_request_timeout_seconds"} {
			rules[connectService+name] = leftOut
		}
	}
	p.KeepUnder(connect, rules)

	if guessed && p.Changed(connect) == plan.No {
		p.Warn(connect, "Namespace taken to be unchanged",
			"AWS reports the namespace as %q, and the configuration has %q. If they are one namespace, write it as AWS does to end this warning. "+
				"If you are moving to another, write that one in the same form.", p.Prior.Child(connect).String("namespace"), p.Desired.Child(connect).String("namespace"))
	}
}

func oneIsARN(a, b string) bool { return a != "" && b != "" && arn.IsARN(a) != arn.IsARN(b) }
