package fakeaws

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
)

// A targetPart is a kind of thing that a scalable target holds by name.
type targetPart struct {
	list, nameKey string
	longestPage   int
	of            func(*scalableTarget) map[string]Object
}

var (
	scalingPolicies  = targetPart{"ScalingPolicies", "PolicyName", 10, func(t *scalableTarget) map[string]Object { return t.policies }}
	scheduledActions = targetPart{"ScheduledActions", "ScheduledActionName", 50, func(t *scalableTarget) map[string]Object { return t.actions }}
)

func (p targetPart) describe(c *call) (Object, error) {
	names := texts(c.in, p.nameKey+"s")
	switch {
	case len(names) > 50:
		return nil, invalidScaling("%ss can have at most 50 items", p.nameKey)
	case c.in["ScalableDimension"] != nil && c.in["ResourceId"] == nil:
		return nil, invalidScaling("Scalable dimension cannot be provided without a resource ID.")
	}
	found := map[string]any{}
	for key, t := range c.region.scalableTargets() {
		for name, part := range p.of(t) {
			if matches(t.fields, c.in, scalingIdentifiers...) && allows(names, name) {
				found[key+"/"+name] = part
			}
		}
	}
	return scalingPaging(p.longestPage).list(c, p.list, found)
}

func (p targetPart) delete(c *call, t *scalableTarget) (Object, error) {
	name := text(c.in, p.nameKey)
	if p.of(t)[name] == nil {
		return nil, refuse("ObjectNotFoundException", "No %s found for %s with the name %s", p.list, targetKey(t.fields), name)
	}
	delete(p.of(t), name)
	return nil, nil
}

// partARN makes the ARN of a new policy or scheduled action.
func (c *call) partARN(kind, suffix string) string {
	return c.region.arn("autoscaling", fmt.Sprintf("%s:%s:resource/%s/%s:%s", kind, c.newID(32), c.in["ServiceNamespace"], c.in["ResourceId"], suffix))
}

var policyConfigurations = map[string]string{
	"StepScaling":           "StepScalingPolicyConfiguration",
	"TargetTrackingScaling": "TargetTrackingScalingPolicyConfiguration",
	"PredictiveScaling":     "PredictiveScalingPolicyConfiguration",
}

// putScalingPolicy creates a policy, or replaces the settings of its namesake.
func putScalingPolicy(c *call, t *scalableTarget) (Object, error) {
	name := text(c.in, "PolicyName")
	policy := withDefaults(c.in, pick(t.policies[name], "PolicyARN", "CreationTime", "PolicyType"))
	withDefaults(policy, Object{
		"PolicyType": "StepScaling", "PolicyARN": c.partARN("scalingPolicy", "policyName/"+name), "CreationTime": epoch(c.now()), "Alarms": []any{},
	})
	key := policyConfigurations[text(policy, "PolicyType")]
	configuration := object(policy, key)
	if configuration == nil || len(pick(policy, inOrder(policyConfigurations)...)) > 1 {
		return nil, invalidScaling("A policy of type %s must have its own configuration, and no other", policy["PolicyType"])
	}

	var err error
	switch policy["PolicyType"] {
	case "StepScaling":
		err = checkSteps(configuration)
	case "TargetTrackingScaling":
		err = t.checkTracking(name, configuration)
		policy["Alarms"] = listOf([]string{"High", "Low"}, func(side string) Object {
			alarm := fmt.Sprintf("TargetTracking-%s-Alarm%s-%s", policy["ResourceId"], side, c.newID(32))
			return Object{"AlarmName": alarm, "AlarmARN": c.region.arn("cloudwatch", "alarm:"+alarm)}
		})
	default:
		if len(objects(configuration, "MetricSpecifications")) != 1 {
			err = invalidScaling("Exactly one metric specification must be given")
		}
	}
	if err != nil {
		return nil, err
	}
	t.policies[name] = policy
	return pick(policy, "PolicyARN", "Alarms"), nil
}

func checkSteps(configuration Object) error {
	bound := func(step Object, key string, sign int) float64 {
		if n, err := member[json.Number](step, key).Float64(); err == nil {
			return n
		}
		return math.Inf(sign)
	}
	lower := func(step Object) float64 { return bound(step, "MetricIntervalLowerBound", -1) }
	upper := func(step Object) float64 { return bound(step, "MetricIntervalUpperBound", 1) }

	steps := objects(configuration, "StepAdjustments")
	slices.SortFunc(steps, func(a, b Object) int { return cmp.Compare(lower(a), lower(b)) })
	switch {
	case len(steps) == 0 || configuration["AdjustmentType"] == nil:
		return invalidScaling("There must be an adjustment type and at least one step adjustment")
	case configuration["MinAdjustmentMagnitude"] != nil && configuration["AdjustmentType"] != "PercentChangeInCapacity":
		return invalidScaling("MinAdjustmentMagnitude is only valid with the adjustment type PercentChangeInCapacity")
	}
	for i, step := range steps {
		switch {
		case math.IsInf(lower(step), 0) && math.IsInf(upper(step), 0):
			return invalidScaling("Both lower and upper bounds of a step adjustment cannot be left unspecified")
		case lower(step) >= upper(step):
			return invalidScaling("Lower bound must be less than upper bound for a step adjustment")
		case i > 0 && upper(steps[i-1]) != lower(step):
			return invalidScaling("Step adjustment intervals cannot overlap or have gaps between them")
		}
	}
	return nil
}

func (t *scalableTarget) checkTracking(name string, configuration Object) error {
	metricOf := func(o Object) Object {
		return pick(o, "PredefinedMetricSpecification", "CustomizedMetricSpecification")
	}
	predefined := object(configuration, "PredefinedMetricSpecification")
	switch {
	case len(metricOf(configuration)) != 1:
		return invalidScaling("Exactly one of a predefined and a customized metric specification must be given")
	case predefined["PredefinedMetricType"] == "ALBRequestCountPerTarget" && predefined["ResourceLabel"] == nil:
		return invalidScaling("A resource label must be specified for ALBRequestCountPerTarget")
	}
	for other, policy := range t.policies {
		if other != name && reflect.DeepEqual(metricOf(object(policy, "TargetTrackingScalingPolicyConfiguration")), metricOf(configuration)) {
			return invalidScaling("Only one TargetTrackingScaling policy for a given metric specification is allowed.")
		}
	}
	return nil
}

var schedule = regexp.MustCompile(`^(at|rate|cron)\(.+\)$`)

// putScheduledAction keeps what an update leaves out, except for the start and end times.
func putScheduledAction(c *call, t *scalableTarget) (Object, error) {
	name := text(c.in, "ScheduledActionName")
	action := withDefaults(c.in, without(t.actions[name], "StartTime", "EndTime"))
	capacity := object(action, "ScalableTargetAction")
	switch {
	case !schedule.MatchString(text(action, "Schedule")):
		return nil, invalidScaling("Schedule expressions must have the following syntax: rate(<number> <unit>), cron(<cron_expression>) or at(yyyy-MM-dd'T'HH:mm:ss).")
	case len(capacity) == 0:
		return nil, invalidScaling("At least one of minimum capacity and maximum capacity should be provided.")
	case capacity["MaxCapacity"] != nil && number(capacity, "MaxCapacity") < number(capacity, "MinCapacity"):
		return nil, invalidScaling("Maximum capacity cannot be less than minimum capacity")
	}
	t.actions[name] = withDefaults(action, Object{
		"ScheduledActionARN": c.partARN("scheduledAction", "scheduledActionName/"+name), "CreationTime": epoch(c.now()),
	})
	return nil, nil
}
