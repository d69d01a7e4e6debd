package proof

import (
	"fmt"
	"slices"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const (
	trustTasks = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole","Principal":{"Service":"ecs-tasks.amazonaws.com"}}]}`
	readAll    = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`
	readOnly   = "arn:aws:iam::aws:policy/ReadOnlyAccess"
)

func made(t *testing.T, w *tfsim.World, typeName string, config block.Block) tfsim.Change {
	t.Helper()
	return tfsim.Change{Resource: w.Made(t, typeName, config), Config: config}
}

func changed(c tfsim.Change, changes block.Block) tfsim.Change {
	return tfsim.Change{Resource: c.Resource, Config: tfsim.With(c.Config, changes)}
}

func destroyed(c tfsim.Change) tfsim.Change { return tfsim.Change{Resource: c.Resource} }

func madeRole(t *testing.T, w *tfsim.World) tfsim.Change {
	t.Helper()
	return made(t, w, "aws_iam_role", block.Block{"name": "app", "assume_role_policy": trustTasks})
}

func madeAttachment(t *testing.T, w *tfsim.World) tfsim.Change {
	t.Helper()
	return made(t, w, "aws_iam_role_policy_attachment", block.Block{"role": "app", "policy_arn": readOnly})
}

func madeRule(t *testing.T, w *tfsim.World) (group, rule tfsim.Change, inline []block.Block) {
	t.Helper()
	group = made(t, w, "aws_security_group", block.Block{"name": "app", "vpc_id": w.VPCID})
	rule = made(t, w, "aws_vpc_security_group_ingress_rule", block.Block{
		"security_group_id": group.State["id"], "ip_protocol": "6", "from_port": 443, "to_port": 443, "cidr_ipv4": "10.0.0.0/16",
	})
	return group, rule, []block.Block{{"protocol": "tcp", "from_port": 443, "to_port": 443, "cidr_blocks": []string{"10.0.0.0/16"}}}
}

// inBothOrders applies the changes as given and, in another world, reversed. One apply must settle them.
func inBothOrders(t *testing.T, cases map[string]func(*testing.T, *tfsim.World) []tfsim.Change) {
	for name, prepare := range cases {
		for _, reversed := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", reversed ", reversed), func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					changes := prepare(t, w)
					if reversed {
						slices.Reverse(changes)
					}
					tfsim.ApplyAll(t, w, changes...)
					tfsim.AllSettled(t, w, changes...)
				})
			})
		}
	}
}

func TestDependentsOutliveTheReplacementOfTheirParent(t *testing.T) {
	inBothOrders(t, map[string]func(*testing.T, *tfsim.World) []tfsim.Change{
		"role": func(t *testing.T, w *tfsim.World) []tfsim.Change {
			return []tfsim.Change{
				changed(madeRole(t, w), block.Block{"path": "/service/"}), madeAttachment(t, w),
				made(t, w, "aws_iam_role_policy", block.Block{"role": "APP", "name": "own", "policy": readAll}),
			}
		},
		"tainted cluster": func(t *testing.T, w *tfsim.World) []tfsim.Change {
			cluster := made(t, w, "aws_ecs_cluster", block.Block{"name": "app"})
			cluster.Tainted = true
			return []tfsim.Change{cluster, made(t, w, "aws_ecs_cluster_capacity_providers", block.Block{"cluster_name": "app", "capacity_providers": []string{"FARGATE"}})}
		},
	})
}

func TestAnObjectStaysForTheResourceThatStillWantsIt(t *testing.T) {
	inBothOrders(t, map[string]func(*testing.T, *tfsim.World) []tfsim.Change{
		"attachment to list": func(t *testing.T, w *tfsim.World) []tfsim.Change {
			return []tfsim.Change{changed(madeRole(t, w), block.Block{"managed_policy_arns": []string{readOnly}}), destroyed(madeAttachment(t, w))}
		},
		"inline policy to block": func(t *testing.T, w *tfsim.World) []tfsim.Change {
			role := changed(madeRole(t, w), block.Block{"inline_policy": []block.Block{{"name": "own", "policy": readAll}}})
			return []tfsim.Change{role, destroyed(made(t, w, "aws_iam_role_policy", block.Block{"role": "app", "name": "own", "policy": readAll}))}
		},
		"one of two attachments": func(t *testing.T, w *tfsim.World) []tfsim.Change {
			return []tfsim.Change{madeRole(t, w), madeAttachment(t, w), destroyed(madeAttachment(t, w))}
		},
		"rule to block": func(t *testing.T, w *tfsim.World) []tfsim.Change {
			group, rule, inline := madeRule(t, w)
			return []tfsim.Change{changed(group, block.Block{"ingress": inline}), destroyed(rule)}
		},
	})
}

func TestTwoOwnersAreToldSo(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		role, first := madeRole(t, w), madeAttachment(t, w)
		group, rule, inline := madeRule(t, w)
		if p := tfsim.ApplyAll(t, w, role, first, group, rule); len(p.Warnings) > 0 {
			t.Errorf("one owner each: %q", p.Warnings)
		}
		for want, changes := range map[string][]tfsim.Change{
			"also manages the IAM role policy attachment": {first, madeAttachment(t, w)},
			`managed_policy_arns of the IAM role "app"`:   {first, changed(role, block.Block{"managed_policy_arns": []string{readOnly}})},
			"ingress of the security group":               {changed(group, block.Block{"ingress": inline}), rule},
		} {
			if p := tfsim.ApplyAll(t, w, changes...); !p.Warned(want) {
				t.Errorf("no warning with %q: %q", want, p.Warnings)
			}
		}
	})
}

func TestAnOmittedCountOutlivesAReplacement(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		service := made(t, w, "aws_ecs_service", tfsim.With(tfsim.Service(w), block.Block{"desired_count": 3}))
		for _, change := range []block.Block{{"enable_execute_command": true}, {"launch_type": "EXTERNAL"}} {
			if tfsim.ApplyAll(t, w, changed(changed(service, change), block.Block{"desired_count": nil})); service.State.Int("desired_count") != 3 {
				t.Errorf("after %v the count is %v", change, service.State["desired_count"])
			}
		}
	})
}
