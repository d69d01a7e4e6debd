package listenerrule_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLBListenerRule_basic(t *testing.T) {
	plugintest.Basic(t, "aws_lb_listener_rule", resource.TestCheckResourceAttrSet("aws_lb_listener_rule.test", "priority"))
}

func TestAccLBListenerRule_update(t *testing.T) { plugintest.Update(t, "aws_lb_listener_rule") }

func TestAccLBListenerRule_disappears(t *testing.T) { plugintest.Disappears(t, "aws_lb_listener_rule") }

func TestAccLBListenerRule_import(t *testing.T) { plugintest.Import(t, "aws_lb_listener_rule") }
