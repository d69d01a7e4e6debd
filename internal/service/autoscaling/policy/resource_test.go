package policy_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccScalingPolicy_basic(t *testing.T) {
	plugintest.Basic(t, "aws_appautoscaling_policy", resource.TestCheckResourceAttr("aws_appautoscaling_policy.test", "policy_type", "StepScaling"))
}

func TestAccScalingPolicy_update(t *testing.T) { plugintest.Update(t, "aws_appautoscaling_policy") }

func TestAccScalingPolicy_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_appautoscaling_policy")
}

func TestAccScalingPolicy_import(t *testing.T) { plugintest.Import(t, "aws_appautoscaling_policy") }
