package alarm

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// adjust drops a setting for percentiles that is left over in state, which AWS refuses beside a plain statistic or a PromQL query.
func adjust(_ context.Context, p *resource.Planning) {
	if p.Creating() || p.Config[fewSamples] != nil || p.Prior.String(fewSamples) == "" {
		return
	}
	hasStatistic := plan.Not(plan.Or(plan.Null(p.Config["statistic"]), plan.Is(p.Config["statistic"], "")))
	switch drops := plan.Or(plan.And(p.Changed("statistic"), hasStatistic), plan.And(p.Changed(criteria), plan.Not(plan.Empty(p.Config[criteria])))); drops {
	case plan.Yes:
		p.Set(fewSamples, "")
	default:
		p.Recompute(fewSamples, drops)
	}
}

type problems []error

func (all *problems) add(when bool, argument, format string, args ...any) {
	if when {
		*all = append(*all, block.Path{argument}.Problem("Invalid alarm", format, args...))
	}
}

// check holds the alarm against the rules that AWS documents. An unknown value may be set or not, and so passes.
func check(p *resource.Planning) error {
	if p.ChangedBesides("tags", "tags_all") == plan.No {
		return nil
	}
	var found problems
	config := p.Config
	lacks := func(argument string) bool {
		value := config[argument]
		return value == nil || value == "" || value == 0.0 && argument != "threshold" || reflect.DeepEqual(value, []any{})
	}
	has := func(argument string) bool { return !lacks(argument) && !block.IsUnknown(config[argument]) }
	require := func(reason string, arguments ...string) {
		for _, argument := range arguments {
			found.add(lacks(argument), argument, "%s is required with %s. Set it.", argument, reason)
		}
	}
	refuse := func(reason string, arguments ...string) {
		for _, argument := range arguments {
			found.add(has(argument), argument, "%s cannot be used with %s. Remove it.", argument, reason)
		}
	}
	switch {
	case has(criteria):
		if written := config.String("treat_missing_data"); written != "" && written != missingData {
			p.Warn("treat_missing_data", "Setting has no effect", "treat_missing_data is not sent, because a PromQL alarm does not have it. Remove it.")
		}
		require(criteria, "evaluation_interval")
		refuse(criteria, queries, "unit", "comparison_operator", "threshold", band, "evaluation_periods", "datapoints_to_alarm")
	case has(queries):
		require(queries, "comparison_operator", "evaluation_periods")
		refuse(queries, "unit", "evaluation_interval")
		found = append(found, checkQueries(config)...)
	case has("metric_name"):
		require("metric_name", "comparison_operator", "evaluation_periods", "period")
		refuse("metric_name", "evaluation_interval", band)
		found.add(lacks("statistic") && lacks("extended_statistic"), "statistic", "statistic or extended_statistic is required with metric_name. Set one.")
	default:
		found.add(lacks("metric_name") && lacks(queries) && lacks(criteria), "metric_name", "The alarm watches nothing. Set metric_name, %s or %s.", queries, criteria)
	}
	found.add(has("evaluation_periods") && config.Int("datapoints_to_alarm") > config.Int("evaluation_periods"), "datapoints_to_alarm",
		"datapoints_to_alarm is above evaluation_periods, so the alarm could never fire. Lower it.")
	return errors.Join(found...)
}

func checkQueries(config block.Block) (found problems) {
	if block.HasUnknown(config[queries]) {
		return nil
	}
	all, ids := config.Blocks(queries), map[string]bool{}
	for _, q := range all {
		found.add(ids[q.String("id")], queries, "Two %s blocks have one id. Rename one.", queries)
		found.add((q.String("expression") == "") == (q.Child("metric") == nil), queries, "Each %s needs either an expression or a metric block. Give it exactly one.", queries)
		ids[q.String("id")] = true
	}
	found.add(!slices.ContainsFunc(all, func(q block.Block) bool { return q.Bool("return_data") }), queries, "No %s has return_data = true. Set it on the one that the alarm watches.", queries)
	found.add(config.String(band) != "" && !ids[config.String(band)], band, "%s is not the id of a %s. Name the one that holds the ANOMALY_DETECTION_BAND.", band, queries)
	return found
}
