package fakeaws_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func TestAutoScaling(t *testing.T) {
	w := newWorld(t)
	scale := func(operation, members string) (fakeaws.Object, error) {
		return w.post(fakeaws.AutoScaling, operation, `{"ServiceNamespace":"ecs","ResourceId":"service/case/web","ScalableDimension":"ecs:service:DesiredCount",%s}`, members)
	}
	const (
		capacity = `"MinCapacity":3,"MaxCapacity":5`
		tracking = `"PolicyType":"TargetTrackingScaling","TargetTrackingScalingPolicyConfiguration":{"TargetValue":50,"PredefinedMetricSpecification":{"PredefinedMetricType":"ECSServiceAverageCPUUtilization"}}`
		gap      = `"StepScalingPolicyConfiguration":{"AdjustmentType":"ChangeInCapacity","StepAdjustments":[{"MetricIntervalUpperBound":0},{"MetricIntervalLowerBound":1}]}`
	)
	wantRefusal(t, errorOf(scale("RegisterScalableTarget", capacity)), "ECS service doesn't exist")
	w.createService(nil)
	wantRefusal(t, errorOf(scale("PutScalingPolicy", `"PolicyName":"cpu",`+tracking)), "ObjectNotFoundException")

	must(scale("RegisterScalableTarget", capacity))
	must(scale("PutScalingPolicy", `"PolicyName":"cpu",`+tracking))
	wantEqual(t, "desired count", w.describeService().DesiredCount, 3)
	wantRefusal(t, errorOf(scale("RegisterScalableTarget", `"Tags":{"a":"b"}`)), "tried to tag already exists")
	wantRefusal(t, errorOf(scale("PutScalingPolicy", `"PolicyName":"again",`+tracking)), "Only one TargetTrackingScaling")
	wantRefusal(t, errorOf(scale("PutScalingPolicy", `"PolicyName":"steps",`+gap)), "gaps")

	must(scale("PutScheduledAction", `"ScheduledActionName":"night","Schedule":"rate(1 day)","StartTime":2e9,"ScalableTargetAction":{"MinCapacity":0}`))
	must(scale("PutScheduledAction", `"ScheduledActionName":"night","Timezone":"UTC"`))
	wantJSON(t, must(scale("DescribeScheduledActions", `"MaxResults":1`)), `"ScheduledActionName":"night","ServiceNamespace":"ecs","Timezone":"UTC"}`)

	must(w.post(fakeaws.ECS, "DeleteService", `{"cluster":"case","service":"web","force":true}`))
	w.createService(nil)
	wantJSON(t, must(scale("DescribeScalingPolicies", `"MaxResults":1`)), `{"ScalingPolicies":[]}`)
}
