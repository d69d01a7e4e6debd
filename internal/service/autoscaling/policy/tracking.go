package policy

import (
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func trackingFields() arg.Fields {
	return arg.Fields{
		"target_value":                    arg.Float("Value at which the metric is kept.", arg.Required),
		"disable_scale_in":                arg.Bool("Whether the policy only scales out.", arg.Default(false)),
		"scale_in_cooldown":               arg.Int("Seconds to wait after scaling in. If omitted, 0 is sent."),
		"scale_out_cooldown":              arg.Int("Seconds to wait after scaling out. If omitted, 0 is sent."),
		"predefined_metric_specification": predefinedMetric("A metric that AWS defines. A policy has this or a customized one."),
		"customized_metric_specification": arg.Block("A CloudWatch metric, given by its name or as `metrics`.", arg.Fields{
			"metric_name": arg.String("Name of the metric."),
			"namespace":   arg.String("Namespace of the metric."),
			"statistic":   arg.String("Statistic: `Average`, `Minimum`, `Maximum`, `SampleCount` or `Sum`."),
			"unit":        arg.String("Unit of the metric."),
			"dimensions":  dimensions(),
			"metrics":     arg.BlockSet("A query of metric math. Exactly one must return data.", queryFields("dimensions", true, arg.Required)),
		}),
	}
}

func expandTracking(b block.Block) types.TargetTrackingScalingPolicyConfiguration {
	return types.TargetTrackingScalingPolicyConfiguration{
		TargetValue: b.Float("target_value"), DisableScaleIn: new(b.Bool("disable_scale_in")),
		ScaleInCooldown: new(b.Int("scale_in_cooldown")), ScaleOutCooldown: new(b.Int("scale_out_cooldown")),
		PredefinedMetricSpecification: block.One(b, "predefined_metric_specification", func(b block.Block) types.PredefinedMetricSpecification {
			return types.PredefinedMetricSpecification{PredefinedMetricType: types.MetricType(b.String("predefined_metric_type")), ResourceLabel: b.StringPointer("resource_label")}
		}),
		CustomizedMetricSpecification: block.One(b, "customized_metric_specification", func(b block.Block) types.CustomizedMetricSpecification {
			return types.CustomizedMetricSpecification{
				MetricName: b.StringPointer("metric_name"), Namespace: b.StringPointer("namespace"),
				Statistic: types.MetricStatistic(b.String("statistic")), Unit: b.StringPointer("unit"),
				Dimensions: expandDimensions(b, "dimensions", func(name, value *string) types.MetricDimension {
					return types.MetricDimension{Name: name, Value: value}
				}),
				Metrics: block.NilIfEmpty(block.Each(b, "metrics", expandTrackingQuery)),
			}
		}),
	}
}

func expandDimensions[T any](b block.Block, key string, newDimension func(name, value *string) T) []T {
	return block.NilIfEmpty(block.Each(b, key, func(b block.Block) T { return newDimension(b.StringPointer("name"), b.StringPointer("value")) }))
}

func expandTrackingQuery(b block.Block) types.TargetTrackingMetricDataQuery {
	return types.TargetTrackingMetricDataQuery{
		Id: b.StringPointer("id"), Expression: b.StringPointer("expression"), Label: b.StringPointer("label"), ReturnData: new(b.Bool("return_data")),
		MetricStat: block.One(b, "metric_stat", func(b block.Block) types.TargetTrackingMetricStat {
			metric := b.Child("metric")
			return types.TargetTrackingMetricStat{Stat: b.StringPointer("stat"), Unit: b.StringPointer("unit"), Metric: &types.TargetTrackingMetric{
				MetricName: metric.StringPointer("metric_name"), Namespace: metric.StringPointer("namespace"),
				Dimensions: expandDimensions(metric, "dimensions", func(name, value *string) types.TargetTrackingMetricDimension {
					return types.TargetTrackingMetricDimension{Name: name, Value: value}
				}),
			}}
		}),
	}
}

func flattenTracking(c types.TargetTrackingScalingPolicyConfiguration) block.Block {
	return block.Block{
		"target_value": c.TargetValue, "disable_scale_in": c.DisableScaleIn, "scale_in_cooldown": c.ScaleInCooldown, "scale_out_cooldown": c.ScaleOutCooldown,
		"predefined_metric_specification": block.From(c.PredefinedMetricSpecification, func(m types.PredefinedMetricSpecification) block.Block {
			return flattenPredefined(m.PredefinedMetricType, m.ResourceLabel)
		}),
		"customized_metric_specification": block.From(c.CustomizedMetricSpecification, func(m types.CustomizedMetricSpecification) block.Block {
			return block.Block{
				"metric_name": m.MetricName, "namespace": m.Namespace, "statistic": m.Statistic, "unit": m.Unit,
				"dimensions": block.Convert(m.Dimensions, func(d types.MetricDimension) block.Block { return block.Block{"name": d.Name, "value": d.Value} }),
				"metrics":    block.Convert(m.Metrics, flattenTrackingQuery),
			}
		}),
	}
}

func flattenTrackingQuery(q types.TargetTrackingMetricDataQuery) block.Block {
	flattenMetric := func(m types.TargetTrackingMetric) block.Block {
		return block.Block{
			"metric_name": m.MetricName, "namespace": m.Namespace,
			"dimensions": block.Convert(m.Dimensions, func(d types.TargetTrackingMetricDimension) block.Block {
				return block.Block{"name": d.Name, "value": d.Value}
			}),
		}
	}
	return block.Block{
		"id": q.Id, "expression": q.Expression, "label": q.Label, "return_data": q.ReturnData == nil || *q.ReturnData,
		"metric_stat": block.From(q.MetricStat, func(s types.TargetTrackingMetricStat) block.Block {
			return block.Block{"stat": s.Stat, "unit": s.Unit, "metric": block.From(s.Metric, flattenMetric)}
		}),
	}
}
