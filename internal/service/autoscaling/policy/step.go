package policy

import (
	"maps"
	"math"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

func stepFields() arg.Fields {
	return arg.Fields{
		"adjustment_type":          arg.String("What `scaling_adjustment` means: `ChangeInCapacity`, `PercentChangeInCapacity` or `ExactCapacity`."),
		"cooldown":                 arg.Int("Seconds to wait after scaling. If omitted, 0 is sent, although AWS's own default is 300."),
		"metric_aggregation_type":  arg.String("How the metric is aggregated: `Average`, which is AWS's default, `Minimum` or `Maximum`."),
		"min_adjustment_magnitude": arg.Int("Least change under `PercentChangeInCapacity`."),
		"step_adjustment": arg.BlockSet("What to do while the metric is within a range of the alarm's threshold.", arg.Fields{
			"metric_interval_lower_bound": arg.String("Lower end, relative to the threshold. If omitted, there is none.", isNumber),
			"metric_interval_upper_bound": arg.String("Upper end, relative to the threshold. If omitted, there is none.", isNumber),
			"scaling_adjustment":          arg.Int("Amount to scale by. A negative one scales in.", arg.Required, arg.Between(math.MinInt32, math.MaxInt32)),
		}),
	}
}

// isEmptyStep asks whether a step block says nothing. Modules write one beside the block of another kind of policy.
func isEmptyStep(b block.Block) plan.Answer {
	settings := maps.Clone(b)
	delete(settings, "step_adjustment")
	return plan.And(plan.Blank(settings), plan.Empty(b["step_adjustment"]))
}

func stepSettings(policy block.Block) *types.StepScalingPolicyConfiguration {
	if isEmptyStep(policy.Child(step)) == plan.Yes {
		return nil
	}
	return block.One(policy, step, expandStep)
}

func expandStep(b block.Block) types.StepScalingPolicyConfiguration {
	return types.StepScalingPolicyConfiguration{
		AdjustmentType:         types.AdjustmentType(b.String("adjustment_type")),
		Cooldown:               new(b.Int("cooldown")),
		MetricAggregationType:  types.MetricAggregationType(b.String("metric_aggregation_type")),
		MinAdjustmentMagnitude: b.Positive("min_adjustment_magnitude"),
		StepAdjustments: block.NilIfEmpty(block.Each(b, "step_adjustment", func(b block.Block) types.StepAdjustment {
			return types.StepAdjustment{
				MetricIntervalLowerBound: parseNumber(b.String("metric_interval_lower_bound")),
				MetricIntervalUpperBound: parseNumber(b.String("metric_interval_upper_bound")),
				ScalingAdjustment:        new(b.Int("scaling_adjustment")),
			}
		})),
	}
}

func flattenStep(c types.StepScalingPolicyConfiguration) block.Block {
	return block.Block{
		"adjustment_type": c.AdjustmentType, "cooldown": c.Cooldown,
		"metric_aggregation_type": c.MetricAggregationType, "min_adjustment_magnitude": c.MinAdjustmentMagnitude,
		"step_adjustment": block.Convert(c.StepAdjustments, func(a types.StepAdjustment) block.Block {
			return block.Block{
				"metric_interval_lower_bound": formatNumber(a.MetricIntervalLowerBound),
				"metric_interval_upper_bound": formatNumber(a.MetricIntervalUpperBound),
				"scaling_adjustment":          a.ScalingAdjustment,
			}
		}),
	}
}
