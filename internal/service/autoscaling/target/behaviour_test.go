package target_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func scaled(more block.Block) block.Block {
	return tfsim.With(block.Block{"service_namespace": "ecs", "resource_id": "service/case/web", "scalable_dimension": "ecs:service:DesiredCount"}, more)
}

// stack applies a service, its target, a policy and a scheduled action, and returns them with their configurations.
func stack(t *testing.T, w *tfsim.World) ([]*tfsim.Resource, []block.Block) {
	all := []*tfsim.Resource{{Type: "aws_ecs_service"}, {Type: "aws_appautoscaling_target"}, {Type: "aws_appautoscaling_policy"}, {Type: "aws_appautoscaling_scheduled_action"}}
	configs := []block.Block{
		{"name": "web", "cluster": w.Cluster, "task_definition": w.TaskDefinition},
		scaled(block.Block{"min_capacity": 0, "max_capacity": 2, "role_arn": "arn:aws:iam::123456789012:role/unused"}),
		scaled(block.Block{"name": "a/cpu", "policy_type": "TargetTrackingScaling", "target_tracking_scaling_policy_configuration": []block.Block{{
			"target_value": 50, "predefined_metric_specification": []block.Block{{"predefined_metric_type": "ECSServiceAverageCPUUtilization"}},
		}}}),
		scaled(block.Block{"name": "night", "schedule": "rate(1 day)", "scalable_target_action": []block.Block{{"max_capacity": "0"}}}),
	}
	p := w.Provider(t, nil)
	for i, r := range all {
		tfsim.OK(t, p.Apply(r, configs[i]))
	}
	return all, configs
}

func expectSettled(t *testing.T, w *tfsim.World, all []*tfsim.Resource, configs []block.Block) {
	t.Helper()
	p := w.Provider(t, nil)
	for i, r := range all {
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, configs[i]))
	}
}

func TestScalingComesBackInTheApplyThatReplacesTheService(t *testing.T) {
	for _, order := range [][]int{{0, 1, 2, 3}, {3, 2, 1, 0}, {1, 0, 2, 3}} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			all, configs := stack(t, w)
			expectSettled(t, w, all, configs)
			configs[0]["launch_type"] = "EXTERNAL"
			changes := block.Convert(order, func(i int) tfsim.Change { return tfsim.Change{Resource: all[i], Config: configs[i]} })
			tfsim.ApplyAll(t, w, changes...)
			if creates := len(w.Fake.Requests("CreateService")); creates != 2 {
				t.Fatalf("the service was created %d times", creates)
			}
			expectSettled(t, w, all, configs)
		})
	}
}

func TestDroppedScalingIsNoticed(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		all, _ := stack(t, w)
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Destroy(all[0]))
		for _, r := range all[1:] {
			if tfsim.OK(t, p.Refresh(r)); r.State != nil {
				t.Errorf("%s is still in state", r.Type)
			}
		}
	})
}

func TestTaggedCreateTakesOverATarget(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		all, configs := stack(t, w)
		all[1], configs[1]["tags"] = &tfsim.Resource{Type: all[1].Type}, map[string]string{"team": "web"}
		tfsim.OK(t, w.Provider(t, nil).Apply(all[1], configs[1]))
		expectSettled(t, w, all, configs)
	})
}

func TestDefaultTagsSettleWithoutAnARN(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		all, configs := stack(t, w)
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeScalableTargets", Times: fakeaws.Lasting, Effect: fakeaws.Reply(200,
			`{"ScalableTargets": [{"ResourceId": "service/case/web", "MinCapacity": 0, "MaxCapacity": 2, "RoleARN": "arn:aws:iam::123456789012:role/unused"}]}`)})
		p := w.Provider(t, block.Block{"default_tags": []block.Block{{"tags": map[string]string{"team": "web"}}}})
		tfsim.OK(t, p.Refresh(all[1]))
		if tfsim.OK(t, p.Settled(all[1], configs[1])); !p.Warned("has no ARN") {
			t.Errorf("warnings: %v", p.Warnings)
		}
	})
}
