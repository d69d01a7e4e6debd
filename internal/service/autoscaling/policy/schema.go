package policy

import (
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling"
)

const (
	step       = "step_scaling_policy_configuration"
	tracking   = "target_tracking_scaling_policy_configuration"
	predictive = "predictive_scaling_policy_configuration"
)

func policySchema() arg.Fields {
	return autoscaling.WithTarget(arg.Fields{
		"id":          arg.ID("Name of the policy."),
		"arn":         arg.String("ARN of the policy.", arg.ReadOnly),
		"alarm_arns":  arg.StringList("ARNs of the CloudWatch alarms that set the policy off.", arg.ReadOnly),
		"name":        arg.String("Name of the policy.", arg.Required, arg.ForceNew),
		"policy_type": arg.String("Kind of policy, which needs the block of that kind.", arg.OneOf(types.PolicyType("").Values()...), arg.Default(string(types.PolicyTypeStepScaling))),
		step:          arg.Block("Settings of a `StepScaling` policy.", stepFields()),
		tracking:      arg.Block("Settings of a `TargetTrackingScaling` policy.", trackingFields()),
		predictive:    arg.Block("Settings of a `PredictiveScaling` policy.", predictiveFields()),
	})
}

func policyRules() plan.Rules {
	number := plan.Rule{KeepSpelling: true, Same: func(a, b any) bool {
		return formatNumber(parseNumber(block.As[string](a))) == formatNumber(parseNumber(block.As[string](b)))
	}}
	orDefault := func(filled string) plan.Rule { return plan.Rule{Same: plan.SameOrDefault(filled)} }
	return plan.Rules{
		step: {Off: isEmptyStep, KeepSpelling: true},
		step + ".step_adjustment.metric_interval_lower_bound": number,
		step + ".step_adjustment.metric_interval_upper_bound": number,
		step + ".metric_aggregation_type":                     orDefault(string(types.MetricAggregationTypeAverage)),
		predictive + ".metric_specification.target_value":     number,
		predictive + ".max_capacity_breach_behavior":          orDefault(string(types.PredictiveScalingMaxCapacityBreachBehaviorHonorMaxCapacity)),
	}
}

// Some numbers are strings in the schema, so that "" can stand for none.
var isNumber = arg.Check("a number", func(text string) bool { return parseNumber(text) != nil })

func parseNumber(text string) *float64 {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return &n
	}
	return nil
}

func formatNumber(n *float64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatFloat(*n, 'f', -1, 64)
}

func predefinedMetric(description string) *schema.Schema {
	return arg.Block(description, arg.Fields{
		"predefined_metric_type": arg.String("Name of the metric, such as `ECSServiceAverageCPUUtilization`.", arg.Required),
		"resource_label":         arg.String("Load balancer and target group of a request count, as `app/NAME/ID/targetgroup/NAME/ID`."),
	})
}

func flattenPredefined[Type any](metricType Type, label *string) block.Block {
	return block.Block{"predefined_metric_type": metricType, "resource_label": label}
}

func dimensions(options ...arg.Option) *schema.Schema {
	return arg.BlockSet("A dimension of the metric.", arg.Fields{
		"name":  arg.String("Name of the dimension.", arg.Required),
		"value": arg.String("Value of the dimension.", arg.Required),
	}, options...)
}

// queryFields declares one query of metric math. The two kinds of policy differ in details, as in hashicorp/aws.
func queryFields(dimensionsName string, returnsByDefault bool, names ...arg.Option) arg.Fields {
	return arg.Fields{
		"id":          arg.String("Name by which expressions refer to this query.", arg.Required),
		"expression":  arg.String("Metric math over the other queries. A query has this or `metric_stat`."),
		"label":       arg.String("Label of the result."),
		"return_data": arg.Bool("Whether this query's result is the one that the policy uses.", arg.Default(returnsByDefault)),
		"metric_stat": arg.Block("A statistic of one metric.", arg.Fields{
			"stat": arg.String("Statistic, such as `Average` or `p90`.", arg.Required),
			"unit": arg.String("Unit of the metric."),
			"metric": arg.Block("The metric.", arg.Fields{
				"metric_name":  arg.String("Name of the metric.", names...),
				"namespace":    arg.String("Namespace of the metric.", names...),
				dimensionsName: dimensions(),
			}, arg.Required),
		}),
	}
}
