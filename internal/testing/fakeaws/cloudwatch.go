package fakeaws

import (
	"net/http"
	"strings"
)

var cloudWatchHandlers = map[string]handler{
	"PutMetricAlarm": putMetricAlarm,
	"DescribeAlarms": describeAlarms,
	"DeleteAlarms":   deleteAlarms,
	"ListTagsForResource": on((*call).taggedAlarm, func(_ *call, a *metricAlarm) (Object, error) {
		return Object{"Tags": pairs(a.tags, "Key", "Value")}, nil
	}),
	"TagResource": on((*call).taggedAlarm, func(c *call, a *metricAlarm) (Object, error) { return nil, a.addTags(c) }),
	"UntagResource": on((*call).taggedAlarm, func(c *call, a *metricAlarm) (Object, error) {
		removeTags(a.tags, texts(c.in, "TagKeys"))
		return nil, nil
	}),
}

type metricAlarm struct {
	fields Object
	tags   map[string]string
}

var errNoTaggedAlarm = refuseWith(http.StatusNotFound, "ResourceNotFoundException", "The named resource does not exist.")

func invalidAlarm(message string) error { return refuse("ValidationError", "%s", message) }

func (c *call) taggedAlarm() (*metricAlarm, error) {
	_, name, _ := strings.Cut(text(c.in, "ResourceARN"), ":alarm:")
	if a := stored[metricAlarm](c.region)[name]; a != nil {
		return a, nil
	}
	return nil, errNoTaggedAlarm
}

func (a *metricAlarm) addTags(c *call) error {
	if err := addTags(a.tags, objects(c.in, "Tags"), "Key", "Value"); err != nil {
		return refuse("InvalidParameterValue", "%s", err)
	}
	return nil
}

// putMetricAlarm replaces the whole of an alarm that exists, and then ignores the tags.
func putMetricAlarm(c *call) (Object, error) {
	if err := checkAlarm(c.in); err != nil {
		return nil, err
	}
	name, all := text(c.in, "AlarmName"), stored[metricAlarm](c.region)
	a := all[name]
	if a == nil {
		a = &metricAlarm{tags: map[string]string{}}
		if err := a.addTags(c); err != nil {
			return nil, err
		}
	}
	for _, query := range objects(c.in, "Metrics") {
		withDefaults(query, Object{"ReturnData": true})
	}
	a.fields = withDefaults(without(c.in, "Tags"), Object{
		"AlarmArn": c.region.arn("cloudwatch", "alarm:"+name), "StateValue": "INSUFFICIENT_DATA", "ActionsEnabled": true,
		"AlarmActions": []any{}, "OKActions": []any{}, "InsufficientDataActions": []any{}, "Dimensions": []any{},
	})
	all[name] = a
	return nil, nil
}

func checkAlarm(in Object) error {
	count := func(keys ...string) int { return len(pick(in, keys...)) }
	ofOneMetric := []string{"Namespace", "Dimensions", "Period", "Unit", "Statistic", "ExtendedStatistic"}
	watched := where(objects(in, "Metrics"), func(q Object) bool { return q["ReturnData"] != false })
	switch {
	case text(in, "AlarmName") == "" || count("MetricName", "Metrics", "EvaluationCriteria") != 1:
		return invalidAlarm("An alarm has a name, and exactly one of MetricName, Metrics and EvaluationCriteria.")
	case in["MetricName"] == nil && count(ofOneMetric...) > 0:
		return invalidAlarm("The parameters of a single metric need MetricName.")
	case (in["EvaluationCriteria"] == nil) != (in["EvaluationInterval"] == nil):
		return invalidAlarm("EvaluationInterval goes with EvaluationCriteria.")
	case in["EvaluationCriteria"] != nil:
		if count("Threshold", "ComparisonOperator", "ThresholdMetricId", "EvaluationPeriods", "DatapointsToAlarm", "EvaluationWindow") > 0 {
			return invalidAlarm("EvaluationCriteria holds all of the evaluation's parameters.")
		}
	case count("ComparisonOperator", "EvaluationPeriods") != 2 || count("Threshold", "ThresholdMetricId") != 1:
		return invalidAlarm("ComparisonOperator, EvaluationPeriods and one of Threshold and ThresholdMetricId are required.")
	case in["MetricName"] != nil && (in["Period"] == nil || count("Statistic", "ExtendedStatistic") != 1):
		return invalidAlarm("MetricName needs Period, and exactly one of Statistic and ExtendedStatistic.")
	case in["Statistic"] != nil && in["EvaluateLowSampleCountPercentile"] != nil:
		return invalidAlarm("EvaluateLowSampleCountPercentile is only for percentiles.")
	case in["Metrics"] != nil && len(watched) != 1+count("ThresholdMetricId"):
		return invalidAlarm("Exactly one element of the metrics list should return data, and the band beside it.")
	}
	return nil
}

func describeAlarms(c *call) (Object, error) {
	names, found := texts(c.in, "AlarmNames"), map[string]any{}
	if len(names) > 100 {
		return nil, invalidAlarm("AlarmNames must have at most 100 members.")
	}
	for name, a := range stored[metricAlarm](c.region) {
		if allows(names, name) && strings.HasPrefix(name, text(c.in, "AlarmNamePrefix")) && allows(texts(c.in, "AlarmTypes"), "MetricAlarm") {
			found[name] = a.fields
		}
	}
	return paging{"MaxRecords", "NextToken", "NextToken", 50, 100, "ValidationError"}.list(c, "MetricAlarms", found)
}

// deleteAlarms passes over a name that no alarm has.
func deleteAlarms(c *call) (Object, error) {
	for _, name := range texts(c.in, "AlarmNames") {
		delete(stored[metricAlarm](c.region), name)
	}
	return nil, nil
}

func cloudWatchNotFound(c *call) (Object, error) {
	switch {
	case c.Operation == "DescribeAlarms":
		return Object{"MetricAlarms": []any{}}, nil
	case c.in["ResourceARN"] != nil:
		return nil, errNoTaggedAlarm
	}
	return nil, refuseWith(http.StatusNotFound, "ResourceNotFound", "The named resource does not exist.")
}

func cloudWatchContents(r *region, all Snapshot) {
	for name, a := range stored[metricAlarm](r) {
		all.add("cloudwatch/alarm", name, withDefaults(clone(a.fields), Object{"Tags": tagMap(a.tags)}))
	}
}
