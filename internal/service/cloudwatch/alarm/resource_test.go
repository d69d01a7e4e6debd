package alarm_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccMetricAlarm_basic(t *testing.T) {
	plugintest.Basic(t, "aws_cloudwatch_metric_alarm", resource.TestCheckResourceAttrSet("aws_cloudwatch_metric_alarm.test", "arn"))
}

func TestAccMetricAlarm_update(t *testing.T) { plugintest.Update(t, "aws_cloudwatch_metric_alarm") }

func TestAccMetricAlarm_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_cloudwatch_metric_alarm")
}

func TestAccMetricAlarm_import(t *testing.T) { plugintest.Import(t, "aws_cloudwatch_metric_alarm") }
