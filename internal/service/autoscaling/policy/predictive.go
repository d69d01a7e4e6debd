package policy

import (
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func predictiveFields() arg.Fields {
	customized := func(what string) *schema.Schema {
		return arg.Block("CloudWatch metrics that give the "+what+".", arg.Fields{
			"metric_data_query": arg.BlockList("A query of metric math.", queryFields("dimension", false), arg.Required),
		})
	}
	return arg.Fields{
		"mode":                         arg.String("`ForecastOnly`, which is AWS's default, or `ForecastAndScale`.", arg.Computed),
		"scheduling_buffer_time":       arg.Int("Seconds by which capacity is added ahead of the forecast.", arg.Computed),
		"max_capacity_breach_behavior": arg.String("`HonorMaxCapacity`, which is AWS's default, or `IncreaseMaxCapacity`."),
		"max_capacity_buffer":          arg.Int("Percentage of the forecast by which `IncreaseMaxCapacity` may exceed it."),
		"metric_specification": arg.BlockList("The metrics to forecast and scale by.", arg.Fields{
			"target_value":                             arg.String("Value at which the scaling metric is kept.", arg.Required, isNumber),
			"predefined_load_metric_specification":     predefinedMetric("A load metric that AWS defines."),
			"predefined_metric_pair_specification":     predefinedMetric("A load metric and a scaling metric that AWS defines as a pair."),
			"predefined_scaling_metric_specification":  predefinedMetric("A scaling metric that AWS defines."),
			"customized_capacity_metric_specification": customized("capacity"),
			"customized_load_metric_specification":     customized("load"),
			"customized_scaling_metric_specification":  customized("scaling metric"),
		}, arg.Required),
	}
}

// The SDK has three types of one shape for a predefined metric.
type (
	loadMetric    = types.PredictiveScalingPredefinedLoadMetricSpecification
	metricPair    = types.PredictiveScalingPredefinedMetricPairSpecification
	scalingMetric = types.PredictiveScalingPredefinedScalingMetricSpecification
)

func expandPredictive(b block.Block) types.PredictiveScalingPolicyConfiguration {
	return types.PredictiveScalingPolicyConfiguration{
		Mode: types.PredictiveScalingMode(b.String("mode")), SchedulingBufferTime: b.Positive("scheduling_buffer_time"),
		MaxCapacityBreachBehavior: types.PredictiveScalingMaxCapacityBreachBehavior(b.String("max_capacity_breach_behavior")),
		MaxCapacityBuffer:         b.Positive("max_capacity_buffer"),
		MetricSpecifications:      block.Each(b, "metric_specification", expandSpecification),
	}
}

func expandSpecification(b block.Block) types.PredictiveScalingMetricSpecification {
	predefined := func(key string) *loadMetric {
		return block.One(b, key, func(b block.Block) loadMetric {
			return loadMetric{PredefinedMetricType: b.StringPointer("predefined_metric_type"), ResourceLabel: b.StringPointer("resource_label")}
		})
	}
	customized := func(b block.Block) types.PredictiveScalingCustomizedMetricSpecification {
		return types.PredictiveScalingCustomizedMetricSpecification{MetricDataQueries: block.Each(b, "metric_data_query", expandPredictiveQuery)}
	}
	return types.PredictiveScalingMetricSpecification{
		TargetValue:                           parseNumber(b.String("target_value")),
		PredefinedLoadMetricSpecification:     predefined("predefined_load_metric_specification"),
		PredefinedMetricPairSpecification:     (*metricPair)(predefined("predefined_metric_pair_specification")),
		PredefinedScalingMetricSpecification:  (*scalingMetric)(predefined("predefined_scaling_metric_specification")),
		CustomizedCapacityMetricSpecification: block.One(b, "customized_capacity_metric_specification", customized),
		CustomizedLoadMetricSpecification:     block.One(b, "customized_load_metric_specification", customized),
		CustomizedScalingMetricSpecification:  block.One(b, "customized_scaling_metric_specification", customized),
	}
}

func expandPredictiveQuery(b block.Block) types.PredictiveScalingMetricDataQuery {
	expandMetric := func(b block.Block) types.PredictiveScalingMetric {
		return types.PredictiveScalingMetric{
			MetricName: b.StringPointer("metric_name"), Namespace: b.StringPointer("namespace"),
			Dimensions: expandDimensions(b, "dimension", func(name, value *string) types.PredictiveScalingMetricDimension {
				return types.PredictiveScalingMetricDimension{Name: name, Value: value}
			}),
		}
	}
	return types.PredictiveScalingMetricDataQuery{
		Id: b.StringPointer("id"), Expression: b.StringPointer("expression"), Label: b.StringPointer("label"), ReturnData: new(b.Bool("return_data")),
		MetricStat: block.One(b, "metric_stat", func(b block.Block) types.PredictiveScalingMetricStat {
			return types.PredictiveScalingMetricStat{Stat: b.StringPointer("stat"), Unit: b.StringPointer("unit"), Metric: block.One(b, "metric", expandMetric)}
		}),
	}
}

func flattenPredictive(c types.PredictiveScalingPolicyConfiguration) block.Block {
	return block.Block{
		"mode": c.Mode, "scheduling_buffer_time": c.SchedulingBufferTime,
		"max_capacity_breach_behavior": c.MaxCapacityBreachBehavior, "max_capacity_buffer": c.MaxCapacityBuffer,
		"metric_specification": block.Convert(c.MetricSpecifications, flattenSpecification),
	}
}

func flattenSpecification(s types.PredictiveScalingMetricSpecification) block.Block {
	predefined := func(m loadMetric) block.Block { return flattenPredefined(m.PredefinedMetricType, m.ResourceLabel) }
	customized := func(m types.PredictiveScalingCustomizedMetricSpecification) block.Block {
		return block.Block{"metric_data_query": block.Convert(m.MetricDataQueries, flattenPredictiveQuery)}
	}
	return block.Block{
		"target_value":                             formatNumber(s.TargetValue),
		"predefined_load_metric_specification":     block.From(s.PredefinedLoadMetricSpecification, predefined),
		"predefined_metric_pair_specification":     block.From((*loadMetric)(s.PredefinedMetricPairSpecification), predefined),
		"predefined_scaling_metric_specification":  block.From((*loadMetric)(s.PredefinedScalingMetricSpecification), predefined),
		"customized_capacity_metric_specification": block.From(s.CustomizedCapacityMetricSpecification, customized),
		"customized_load_metric_specification":     block.From(s.CustomizedLoadMetricSpecification, customized),
		"customized_scaling_metric_specification":  block.From(s.CustomizedScalingMetricSpecification, customized),
	}
}

func flattenPredictiveQuery(q types.PredictiveScalingMetricDataQuery) block.Block {
	flattenDimension := func(d types.PredictiveScalingMetricDimension) block.Block {
		return block.Block{"name": d.Name, "value": d.Value}
	}
	return block.Block{
		"id": q.Id, "expression": q.Expression, "label": q.Label, "return_data": q.ReturnData,
		"metric_stat": block.From(q.MetricStat, func(s types.PredictiveScalingMetricStat) block.Block {
			return block.Block{"stat": s.Stat, "unit": s.Unit, "metric": block.From(s.Metric, func(m types.PredictiveScalingMetric) block.Block {
				return block.Block{"metric_name": m.MetricName, "namespace": m.Namespace, "dimension": block.Convert(m.Dimensions, flattenDimension)}
			})}
		}),
	}
}
