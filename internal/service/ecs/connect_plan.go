package ecs

import (
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/intercept"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/plan"
)

// noteNamespace exists once this provider has written Service Connect. It holds the namespace as
// AWS spelt it in reply, which is the only link between a namespace's name and its ARN.
const noteNamespace = "service_connect_namespace"

// adjustServiceConnect keeps the block when it differs from state only in ways that mean nothing.
func adjustServiceConnect(p *intercept.Planning) {
	if p.Creating() || p.Changed(connect) == plan.No {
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
				"If you are moving to another, write that one in the same form.", p.Prior.Child(connect).Text("namespace"), p.Desired.Child(connect).Text("namespace"))
	}
}

func oneIsARN(a, b string) bool { return a != "" && b != "" && arn.IsARN(a) != arn.IsARN(b) }

// respellServiceConnect keeps in a flattened block what the user wrote, where AWS means the same.
func respellServiceConnect(o *intercept.Operation, flattened block.Block) {
	blocks, _ := flattened[connect].([]block.Block)
	sent := o.Planned != nil && o.Changed(connect)
	if sent {
		o.Notes[noteNamespace] = ""
	}
	if len(blocks) == 0 {
		return
	}
	written := o.Written().Child(connect)
	replied := aws.ToString(block.As[*string](blocks[0]["namespace"]))
	if sent {
		o.Notes[noteNamespace] = replied
	}
	noted, hasNote := o.Notes[noteNamespace]
	if oneIsARN(written.Text("namespace"), replied) && (!hasNote || noted == replied) {
		blocks[0]["namespace"] = written.Text("namespace")
	}
	if !hasNote {
		keepZeroPorts(block.As[[]block.Block](blocks[0]["service"]), written.Blocks("service"))
	}
}

// keepZeroPorts keeps the 0 that hashicorp/aws writes for no port, and does not send even when it is written.
func keepZeroPorts(flattened, written []block.Block) {
	const port = "ingress_port_override"
	for i, service := range flattened[:min(len(flattened), len(written))] {
		if block.As[*int32](service[port]) == nil && written[i][port] == 0.0 {
			service[port] = 0
		}
	}
}

func checkServiceConnect(p *intercept.Planning) error {
	if p.Changed(connect) != plan.Yes || plan.Is(p.Desired.Child(connect).Get("enabled"), true) != plan.Yes {
		return nil
	}
	var problems []error
	for i, service := range p.Desired.Child(connect).Blocks("service") {
		path := block.Path{connect, 0, "service", i, "client_alias", 0, "test_traffic_rules"}
		switch rules := service.Child("client_alias").Blocks("test_traffic_rules"); {
		case len(rules) > 1:
			problems = append(problems, path.Problem("Too many test_traffic_rules blocks", "AWS takes one block in %s. Remove the others.", path))
		case len(rules) == 1 && rules[0] != nil && plan.Empty(rules[0]["header"]) == plan.Yes:
			problems = append(problems, path.To(0).Problem("Empty test_traffic_rules block", "%s has no header block. Add one, or leave the block out.", path.To(0)))
		}
	}
	return errors.Join(problems...)
}
