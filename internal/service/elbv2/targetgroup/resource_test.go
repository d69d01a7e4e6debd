package targetgroup_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLBTargetGroup_basic(t *testing.T) {
	plugintest.Basic(t, "aws_lb_target_group", resource.TestCheckResourceAttrSet("aws_lb_target_group.test", "arn_suffix"))
}

func TestAccLBTargetGroup_update(t *testing.T) { plugintest.Update(t, "aws_lb_target_group") }

func TestAccLBTargetGroup_disappears(t *testing.T) { plugintest.Disappears(t, "aws_lb_target_group") }

func TestAccLBTargetGroup_import(t *testing.T) { plugintest.Import(t, "aws_lb_target_group") }
