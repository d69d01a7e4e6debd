package alarm_test

import (
	"fmt"
	"testing"

	api "github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const metricAlarm = "aws_cloudwatch_metric_alarm"

type list = []block.Block

func cpu(changes block.Block) block.Block {
	return tfsim.With(block.Block{
		"alarm_name": "cpu", "namespace": "AWS/ECS", "metric_name": "CPUUtilization", "statistic": "Average", "period": 60,
		"comparison_operator": "GreaterThanThreshold", "threshold": 80, "evaluation_periods": 2,
	}, changes)
}

func withQueries(queries ...block.Block) block.Block {
	return cpu(block.Block{"namespace": nil, "metric_name": nil, "statistic": nil, "period": nil, "metric_query": queries})
}

func TestACreateLeavesAnotherAlarmAlone(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		tfsim.Applied(t, w, metricAlarm, cpu(nil))
		tfsim.Fails(t, w.Provider(t, nil).Apply(&tfsim.Resource{Type: metricAlarm}, cpu(block.Block{"threshold": 1})), "import")
		if writes := w.Fake.Writes(); len(writes) > 0 {
			t.Errorf("wrote %v", tfsim.Operations(writes))
		}
	})
}

func TestEachKindOfAlarmSettles(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: metricAlarm}
		metric := block.Block{"metric_name": "Latency", "period": 60, "stat": "p99", "dimensions": map[string]string{}}
		for _, config := range []block.Block{
			cpu(block.Block{"statistic": nil, "extended_statistic": "p99.9", "evaluate_low_sample_count_percentiles": "ignore"}),
			cpu(block.Block{"threshold": nil, "alarm_actions": []string{}, "dimensions": map[string]string{}}),
			cpu(block.Block{"threshold": -0.1}),
			withQueries(block.Block{"id": "sum", "expression": "SUM(METRICS())", "return_data": true, "period": 0}, block.Block{"id": "m", "label": "", "metric": list{metric}}),
		} {
			if p := tfsim.Converges(t, w, r, config); len(p.Warnings) > 0 {
				t.Error(p.Warnings)
			}
		}
	})
}

func TestAnUpdateKeepsWhatTheSchemaLacks(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, metricAlarm, cpu(nil))
		_, err := api.NewFromConfig(w.Config).PutMetricAlarm(t.Context(), &api.PutMetricAlarmInput{
			AlarmName: new("cpu"), MetricName: new("Other"), Statistic: "Sum", Period: new(int32(60)), EvaluationPeriods: new(int32(1)),
			ComparisonOperator: "LessThanThreshold", Threshold: new(1.0), EvaluationWindow: &types.EvaluationWindowMemberWallClockWindow{},
		})
		tfsim.OK(t, err)
		tfsim.ApplyAll(t, w, tfsim.Change{Resource: r, Config: cpu(nil)})
		if puts := w.Fake.Requests("PutMetricAlarm"); len(puts) != 3 || puts[2].Body["EvaluationWindow"] == nil {
			t.Errorf("sent %v", puts)
		}
	})
}

func TestWhatAWSRefusesIsNamedAtPlan(t *testing.T) {
	watched := block.Block{"id": "a", "expression": "1", "return_data": true}
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		for want, config := range map[string]block.Block{
			"watches nothing":                 cpu(block.Block{"metric_name": nil}),
			"statistic or extended_statistic": cpu(block.Block{"statistic": nil}),
			"evaluation_periods is required":  cpu(block.Block{"evaluation_periods": nil}),
			"could never fire":                cpu(block.Block{"datapoints_to_alarm": 3}),
			"period":                          cpu(block.Block{"period": 45}),
			"return_data = true":              withQueries(block.Block{"id": "a", "expression": "1"}),
			"expression or a metric":          withQueries(watched, block.Block{"id": "b"}),
			"have one id":                     withQueries(watched, block.Block{"id": "a", "expression": "2"}),
			"ANOMALY_DETECTION_BAND":          tfsim.With(withQueries(watched), block.Block{"threshold": nil, "threshold_metric_id": "band"}),
			"evaluation_interval is required": {"alarm_name": "up", "evaluation_criteria": list{{"promql_criteria": list{{"query": "up"}}}}},
		} {
			_, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: metricAlarm}, config)
			tfsim.Fails(t, err, want)
		}
	})
}

func TestReadsAreJoined(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		var all []*tfsim.Resource
		for i := range 40 {
			all = append(all, tfsim.Applied(t, w, metricAlarm, cpu(block.Block{"alarm_name": fmt.Sprint("cpu", i)})))
		}
		for _, err := range tfsim.Concurrently(all, w.Provider(t, nil).Refresh) {
			tfsim.OK(t, err)
		}
		if calls := len(w.Fake.Requests("DescribeAlarms")); calls > len(all)/2 {
			t.Errorf("%d calls", calls)
		}
	})
}

func TestVersion0TreatsMissingDataAsMissing(t *testing.T) {
	old, err := tfsim.Unconfigured(t).Open(metricAlarm, acctest.Instance{Attributes: cpu(block.Block{"id": "cpu"})})
	if tfsim.OK(t, err); old.State["treat_missing_data"] != "missing" {
		t.Errorf("state has %v", old.State)
	}
}
