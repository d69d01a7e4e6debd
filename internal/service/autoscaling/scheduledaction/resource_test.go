package scheduledaction_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccScheduledAction_basic(t *testing.T) {
	plugintest.Basic(t, "aws_appautoscaling_scheduled_action", resource.TestCheckResourceAttr("aws_appautoscaling_scheduled_action.test", "timezone", "UTC"))
}

func TestAccScheduledAction_update(t *testing.T) {
	plugintest.Update(t, "aws_appautoscaling_scheduled_action")
}

func TestAccScheduledAction_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_appautoscaling_scheduled_action")
}
