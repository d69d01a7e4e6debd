package alarm

import (
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
)

const (
	name        = "alarm_name"
	queries     = "metric_query"
	criteria    = "evaluation_criteria"
	band        = "threshold_metric_id"
	fewSamples  = "evaluate_low_sample_count_percentiles"
	missingData = "missing"
)

func alarmSchema() arg.Fields {
	actions := func(state string) *schema.Schema {
		return arg.StringSet("ARNs of what to do when the state becomes `"+state+"`.", arg.ARN)
	}
	single, positive := arg.Excludes(queries, criteria), arg.Between(1, math.MaxInt32)
	return arg.Fields{
		"id":                arg.ID("Name of the alarm."),
		"arn":               arg.String("ARN of the alarm.", arg.ReadOnly),
		name:                arg.String("Name of the alarm. A create fails if another alarm has it.", arg.Required, arg.ForceNew, atMost(255)),
		"alarm_description": arg.String("Description of the alarm.", atMost(1024)),

		"actions_enabled":           arg.Bool("Whether a change of state runs the actions.", arg.Default(true)),
		"alarm_actions":             actions("ALARM"),
		"ok_actions":                actions("OK"),
		"insufficient_data_actions": actions("INSUFFICIENT_DATA"),

		"metric_name":        arg.String("Name of the one metric to watch.", single, atMost(255)),
		"namespace":          arg.String("Namespace of that metric.", single, atMost(255)),
		"dimensions":         arg.StringMap("Dimensions of that metric.", single),
		"period":             arg.Int("Seconds that each data point of that metric covers: 10, 20, 30 or a multiple of 60.", single, period),
		"statistic":          arg.String("Statistic of that metric.", arg.Excludes("extended_statistic", queries, criteria), arg.OneOf(types.Statistic("").Values()...)),
		"extended_statistic": arg.String("Percentile or other extended statistic of that metric, such as `p99` or `tm90`.", single),
		"unit":               unit("Unit that the data points must have."),
		queries:              arg.BlockSet("A metric or an expression, in place of `metric_name`.", queryFields()),
		criteria: arg.Block("A query that decides the state by itself, in place of metrics and a threshold.", arg.Fields{
			"promql_criteria": arg.Block("A PromQL query.", arg.Fields{
				"query":           arg.String("The query. Each series that it returns is breaching.", arg.Required),
				"pending_period":  arg.Int("Seconds for which a series must breach before it alarms.", arg.Between(0, 86400)),
				"recovery_period": arg.Int("Seconds for which a series must not breach before it is well again.", arg.Between(0, 86400)),
			}, arg.Required),
		}),
		"evaluation_interval": arg.Int("Seconds between two runs of `evaluation_criteria`: 10, 20, 30 or a multiple of 60.", period),

		"comparison_operator": arg.String("How a data point is compared with the threshold.", arg.OneOf(types.ComparisonOperator("").Values()...)),
		"threshold":           arg.Float("Value to compare with. If omitted, it is 0.", arg.Excludes(band)),
		band:                  arg.String("`id` of the `ANOMALY_DETECTION_BAND` expression to compare with.", atMost(255)),
		"evaluation_periods":  arg.Int("Number of the latest data points that are looked at.", positive),
		"datapoints_to_alarm": arg.Int("Number of those that must breach. If omitted, all must.", positive),
		"treat_missing_data":  arg.String("What a missing data point counts as.", arg.Default(missingData), arg.OneOfAnyCase("breaching", "notBreaching", "ignore", missingData)),
		fewSamples:            arg.String("Whether a percentile of few samples changes the state. If omitted, the setting does not change.", arg.Computed, arg.OneOfAnyCase("evaluate", "ignore")),

		"region":   arg.Region(),
		"tags":     arg.Tags(),
		"tags_all": arg.TagsAll(),
	}
}

func queryFields() arg.Fields {
	return arg.Fields{
		"id":          arg.String("Name by which expressions refer to it. It starts with a lower-case letter.", arg.Required, atMost(255)),
		"expression":  arg.String("Metric math or a Metrics Insights query, in place of `metric`."),
		"account_id":  arg.String("Account that has the metric, if it is another."),
		"label":       arg.String("Name to show."),
		"period":      arg.Int("Seconds that each data point of an expression covers."),
		"return_data": arg.Bool("Whether the alarm watches this one.", arg.Default(false)),
		"metric": arg.Block("A metric, in place of `expression`.", arg.Fields{
			"metric_name": arg.String("Name of the metric.", arg.Required, atMost(255)),
			"namespace":   arg.String("Namespace of the metric.", atMost(255)),
			"dimensions":  arg.StringMap("Dimensions of the metric."),
			"period":      arg.Int("Seconds that each data point covers.", arg.Required),
			"stat":        arg.String("Statistic, such as `Sum` or `p99`.", arg.Required),
			"unit":        unit("Unit that the data points must have."),
		}),
	}
}

func unit(description string) *schema.Schema {
	return arg.String(description, arg.OneOf(types.StandardUnit("").Values()...))
}

func atMost(length int) arg.Option {
	return arg.Check(fmt.Sprintf("at most %d characters", length), func(text string) bool { return utf8.RuneCountInString(text) <= length })
}

func period(s *schema.Schema) {
	s.ValidateFunc = validation.All(validation.IntBetween(0, math.MaxInt32), validation.Any(validation.IntInSlice([]int{10, 20, 30}), validation.IntDivisibleBy(60)))
}
