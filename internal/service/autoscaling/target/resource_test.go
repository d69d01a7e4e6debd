package target_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccScalableTarget_basic(t *testing.T) {
	plugintest.Basic(t, "aws_appautoscaling_target", resource.TestCheckResourceAttr("aws_appautoscaling_target.test", "suspended_state.#", "1"))
}

func TestAccScalableTarget_update(t *testing.T) { plugintest.Update(t, "aws_appautoscaling_target") }

func TestAccScalableTarget_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_appautoscaling_target")
}

func TestAccScalableTarget_import(t *testing.T) { plugintest.Import(t, "aws_appautoscaling_target") }
