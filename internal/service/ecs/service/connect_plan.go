package service

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudmap"
)

// noteNamespace exists once this provider has written Service Connect. It holds the namespace as
// AWS spelt it in reply, which links a namespace's name to its ARN with no call to Cloud Map.
const noteNamespace = "service_connect_namespace"

// adjustServiceConnect keeps the block when it differs from state only in ways that mean nothing.
func adjustServiceConnect(ctx context.Context, p *resource.Planning) {
	if p.Changed(connect) == plan.No {
		return
	}
	replied, written := p.Notes[noteNamespace]
	var lookUpErr error
	rules := plan.Rules{connect + ".namespace": {Same: func(priorValue, nextValue any) (same bool) {
		switch prior, next := block.As[string](priorValue), block.As[string](nextValue); {
		case !oneIsARN(prior, next):
			return false
		case oneIsARN(prior, replied):
			return next == replied
		default:
			same, lookUpErr = isOneNamespace(ctx, p.Client, prior, next)
			return same || !written && retry.IsDenied(lookUpErr)
		}
	}}}
	if !written {
		// hashicorp/aws writes 0 for a number that is left out, and sends the timeouts so.
		leftOut := plan.Rule{Same: func(prior, next any) bool { return prior == 0.0 && next == nil }, ZeroIsValue: true}
		for _, name := range []string{"ingress_port_override", "timeout.idle_timeout_seconds", "timeout.per_request_timeout_seconds"} {
			rules[connectService+name] = leftOut
		}
	}
	p.KeepUnder(connect, rules)

	switch {
	case retry.IsDenied(lookUpErr) && p.Changed(connect) == plan.No:
		p.Warn(connect, "Namespace taken to be unchanged",
			"State has the namespace as %q, and the configuration has %q. Only Cloud Map knows whether they are one, and it has denied the question. "+
				"Allow servicediscovery:GetNamespace, or write the namespace in the form that state has.",
			p.Prior.Child(connect).String("namespace"), p.Desired.Child(connect).String("namespace"))
	case lookUpErr != nil && !retry.IsDenied(lookUpErr):
		p.Warn(connect, "Namespace taken to be changed",
			"Cloud Map did not say whether the namespace in state is the configured one, so the plan sends it. If they are one, plan again. The call gave: %s", lookUpErr)
	}
}

func oneIsARN(a, b string) bool { return a != "" && b != "" && arn.IsARN(a) != arn.IsARN(b) }

// isOneNamespace asks Cloud Map about a name and an ARN, in either order.
func isOneNamespace(ctx context.Context, client *conns.Client, a, b string) (bool, error) {
	if arn.IsARN(b) {
		a, b = b, a
	}
	namespace, err := arn.Parse(a)
	if err != nil {
		return false, err
	}
	return cloudmap.IsNamespace(retry.Optional(retry.Untracked(ctx)), client, namespace, b)
}
