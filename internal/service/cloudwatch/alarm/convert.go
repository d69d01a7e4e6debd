package alarm

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func expand(b block.Block) *api.PutMetricAlarmInput {
	in := &api.PutMetricAlarmInput{
		AlarmName: b.StringPointer(name), AlarmDescription: b.StringPointer("alarm_description"),
		ActionsEnabled: new(b.Bool("actions_enabled")), AlarmActions: block.NilIfEmpty(b.Strings("alarm_actions")),
		OKActions: block.NilIfEmpty(b.Strings("ok_actions")), InsufficientDataActions: block.NilIfEmpty(b.Strings("insufficient_data_actions")),

		MetricName: b.StringPointer("metric_name"), Namespace: b.StringPointer("namespace"), Dimensions: expandDimensions(b), Period: b.Positive("period"),
		Statistic: types.Statistic(b.String("statistic")), ExtendedStatistic: b.StringPointer("extended_statistic"), Unit: types.StandardUnit(b.String("unit")),
		Metrics: block.NilIfEmpty(block.Each(b, queries, expandQuery)), EvaluationInterval: b.Positive("evaluation_interval"),

		ComparisonOperator: types.ComparisonOperator(b.String("comparison_operator")), ThresholdMetricId: b.StringPointer(band),
		EvaluationPeriods: b.Positive("evaluation_periods"), DatapointsToAlarm: b.Positive("datapoints_to_alarm"),
		TreatMissingData: b.StringPointer("treat_missing_data"), EvaluateLowSampleCountPercentile: b.StringPointer(fewSamples),
	}
	if query := b.Child(criteria).Child("promql_criteria"); query != nil {
		in.EvaluationCriteria = &types.EvaluationCriteriaMemberPromQLCriteria{Value: types.AlarmPromQLCriteria{
			Query: query.StringPointer("query"), PendingPeriod: query.Positive("pending_period"), RecoveryPeriod: query.Positive("recovery_period"),
		}}
		in.TreatMissingData = nil
	} else if in.ThresholdMetricId == nil {
		in.Threshold = cmp.Or(b.Float("threshold"), new(0.0))
	}
	return in
}

func expandDimensions(b block.Block) []types.Dimension {
	return tags.Expand(b.Map("dimensions"), func(name, value string) types.Dimension { return types.Dimension{Name: &name, Value: &value} })
}

// expandQuery always sends ReturnData, which AWS takes for true if it is left out.
func expandQuery(b block.Block) types.MetricDataQuery {
	return types.MetricDataQuery{
		Id: b.StringPointer("id"), AccountId: b.StringPointer("account_id"), Expression: b.StringPointer("expression"),
		Label: b.StringPointer("label"), Period: b.Positive("period"), ReturnData: new(b.Bool("return_data")),
		MetricStat: block.One(b, "metric", func(m block.Block) types.MetricStat {
			return types.MetricStat{
				Metric: &types.Metric{MetricName: m.StringPointer("metric_name"), Namespace: m.StringPointer("namespace"), Dimensions: expandDimensions(m)},
				Period: m.Int32("period"), Stat: m.StringPointer("stat"), Unit: types.StandardUnit(m.String("unit")),
			}
		}),
	}
}

func flatten(a types.MetricAlarm) block.Block {
	state := block.Block{
		"id": a.AlarmName, name: a.AlarmName, "arn": a.AlarmArn, "alarm_description": a.AlarmDescription,
		"actions_enabled": a.ActionsEnabled, "alarm_actions": a.AlarmActions, "ok_actions": a.OKActions, "insufficient_data_actions": a.InsufficientDataActions,

		"metric_name": a.MetricName, "namespace": a.Namespace, "dimensions": flattenDimensions(a.Dimensions), "period": a.Period,
		"statistic": a.Statistic, "extended_statistic": a.ExtendedStatistic, "unit": a.Unit,
		queries: block.Convert(a.Metrics, flattenQuery), criteria: nil, "evaluation_interval": a.EvaluationInterval,

		"comparison_operator": a.ComparisonOperator, "threshold": a.Threshold, band: a.ThresholdMetricId,
		"evaluation_periods": a.EvaluationPeriods, "datapoints_to_alarm": a.DatapointsToAlarm,
		"treat_missing_data": cmp.Or(aws.ToString(a.TreatMissingData), missingData), fewSamples: a.EvaluateLowSampleCountPercentile,
	}
	if query, is := a.EvaluationCriteria.(*types.EvaluationCriteriaMemberPromQLCriteria); is {
		state[criteria] = []block.Block{{"promql_criteria": []block.Block{{
			"query": query.Value.Query, "pending_period": query.Value.PendingPeriod, "recovery_period": query.Value.RecoveryPeriod,
		}}}}
	}
	return state
}

func flattenDimensions(all []types.Dimension) map[string]string {
	return tags.Collect(all, func(d types.Dimension) (name, value *string) { return d.Name, d.Value })
}

func flattenQuery(q types.MetricDataQuery) block.Block {
	return block.Block{
		"id": q.Id, "account_id": q.AccountId, "expression": q.Expression, "label": q.Label, "period": q.Period, "return_data": q.ReturnData,
		"metric": block.From(q.MetricStat, func(s types.MetricStat) block.Block {
			m := cmp.Or(s.Metric, &types.Metric{})
			return block.Block{
				"metric_name": m.MetricName, "namespace": m.Namespace, "dimensions": flattenDimensions(m.Dimensions), "period": s.Period, "stat": s.Stat, "unit": s.Unit,
			}
		}),
	}
}

// trimConfig removes the zero values of the arguments that another kind of alarm has, because those exclude each other.
func trimConfig(state block.Block) {
	for _, argument := range []string{"period", "evaluation_interval", "evaluation_periods", "datapoints_to_alarm"} {
		if state.Int(argument) == 0 {
			state[argument] = nil
		}
	}
	if len(state.Map("dimensions")) == 0 {
		state["dimensions"] = nil
	}
	if state.String(band) != "" || state.Child(criteria) != nil {
		state["threshold"] = nil
	}
}
