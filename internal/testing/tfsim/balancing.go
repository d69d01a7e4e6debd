package tfsim

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Made applies the configuration of a new resource in a run of its own.
func (w *World) Made(t *testing.T, typeName string, config block.Block) *Resource {
	t.Helper()
	r := &Resource{Type: typeName}
	OK(t, w.Provider(t, nil).Apply(r, config))
	return r
}

// TargetGroup is the smallest configuration of an HTTP target group.
func TargetGroup(w *World, name string) block.Block {
	return block.Block{"name": name, "port": 80, "protocol": "HTTP", "vpc_id": w.VPCID}
}

// Listener makes a load balancer, and returns the configuration of an HTTPS listener on it.
func Listener(t *testing.T, w *World, actions ...block.Block) block.Block {
	t.Helper()
	return block.Block{
		"load_balancer_arn": w.Made(t, "aws_lb", Balancer(w)).State["arn"], "port": 443, "default_action": actions,
		"certificate_arn": "arn:aws:acm:us-east-1:123456789012:certificate/default",
	}
}

// ListenerRule is the configuration of a rule that matches a path.
func ListenerRule(listener *Resource, path string, actions ...block.Block) block.Block {
	return block.Block{
		"listener_arn": listener.State["arn"], "action": actions,
		"condition": []block.Block{{"path_pattern": []block.Block{{"values": []string{path}}}}},
	}
}

// FixedResponse is an action that needs no target group.
func FixedResponse() block.Block {
	return block.Block{"type": "fixed-response", "fixed_response": []block.Block{{"content_type": "text/plain", "status_code": "404"}}}
}

// Forward is an action that names one target group by target_group_arn.
func Forward(group *Resource) block.Block {
	return block.Block{"type": "forward", "target_group_arn": group.State["arn"]}
}

// Weighted is an action whose forward block gives the groups the weights, in order.
func Weighted(groups []*Resource, weights ...int) block.Block {
	targets := make([]block.Block, len(weights))
	for i, weight := range weights {
		targets[i] = block.Block{"arn": groups[i].State["arn"], "weight": weight}
	}
	return block.Block{"type": "forward", "forward": []block.Block{{"target_group": targets}}}
}
