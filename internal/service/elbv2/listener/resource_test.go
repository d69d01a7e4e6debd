package listener_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLBListener_basic(t *testing.T) {
	plugintest.Basic(t, "aws_lb_listener", resource.TestCheckResourceAttrSet("aws_lb_listener.test", "arn"))
}

func TestAccLBListener_update(t *testing.T) { plugintest.Update(t, "aws_lb_listener") }

func TestAccLBListener_disappears(t *testing.T) { plugintest.Disappears(t, "aws_lb_listener") }

func TestAccLBListener_import(t *testing.T) { plugintest.Import(t, "aws_lb_listener") }
