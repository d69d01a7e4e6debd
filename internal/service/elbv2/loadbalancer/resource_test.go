package loadbalancer_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLB_basic(t *testing.T) {
	plugintest.Basic(t, "aws_lb", resource.TestCheckResourceAttrSet("aws_lb.test", "dns_name"))
}

func TestAccLB_update(t *testing.T) { plugintest.Update(t, "aws_lb") }

func TestAccLB_disappears(t *testing.T) { plugintest.Disappears(t, "aws_lb") }

func TestAccLB_import(t *testing.T) { plugintest.Import(t, "aws_lb") }
