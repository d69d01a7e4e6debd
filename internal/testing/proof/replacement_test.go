package proof

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestOnlyAWrittenNameWarnsOfABlockedReplacement(t *testing.T) {
	// Each makes an object that something holds, and returns the changes that replace it, in the order of their plans.
	for kind, replace := range map[string]func(t *testing.T, w *tfsim.World, naming object) []tfsim.Change{
		"target group": func(t *testing.T, w *tfsim.World, naming object) []tfsim.Change {
			config := tfsim.With(tfsim.TargetGroup(w, "web"), naming)
			group := w.Made(t, "aws_lb_target_group", config)
			w.Made(t, "aws_lb_listener", tfsim.Listener(t, w, tfsim.Forward(group)))
			return []tfsim.Change{{Resource: group, Config: tfsim.With(config, object{"port": 81})}}
		},
		"security group": func(t *testing.T, w *tfsim.World, naming object) []tfsim.Change {
			config := tfsim.With(object{"vpc_id": w.VPCID}, naming)
			group := w.Made(t, "aws_security_group", config)
			w.Made(t, "aws_vpc_security_group_ingress_rule", object{
				"security_group_id": w.SecurityGroupIDs[0], "referenced_security_group_id": group.State["id"], "ip_protocol": "-1",
			})
			return []tfsim.Change{{Resource: group, Config: tfsim.With(config, object{"description": "next"})}}
		},
		"policy": func(t *testing.T, w *tfsim.World, naming object) []tfsim.Change {
			config := tfsim.With(object{"policy": `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]}`}, naming)
			policy := w.Made(t, "aws_iam_policy", config)
			holder := object{
				"name": "holder", "managed_policy_arns": list{policy.State["arn"]},
				"assume_role_policy": `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ecs.amazonaws.com"}}]}`,
			}
			return []tfsim.Change{
				{Resource: policy, Config: tfsim.With(config, object{"description": "next"})},
				{Resource: w.Made(t, "aws_iam_role", holder), Config: tfsim.With(holder, object{"managed_policy_arns": list{block.Unknown}})},
			}
		},
	} {
		for _, naming := range []object{{"name": "web"}, {"name": nil, "name_prefix": "web"}, {"name": nil}} {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				p := w.Provider(t, nil)
				for _, c := range replace(t, w, naming) {
					_, err := p.Plan(c.Resource, c.Config)
					tfsim.OK(t, err)
				}
				if p.Warned("create_before_destroy") != (naming["name"] != nil) {
					t.Errorf("a %s with %v: %q", kind, naming, p.Warnings)
				}
			})
		}
	}
}
