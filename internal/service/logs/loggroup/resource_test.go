package loggroup_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLogGroup_basic(t *testing.T) {
	plugintest.Basic(t, "aws_cloudwatch_log_group", resource.TestCheckResourceAttr("aws_cloudwatch_log_group.test", "log_group_class", "STANDARD"))
}

func TestAccLogGroup_update(t *testing.T) { plugintest.Update(t, "aws_cloudwatch_log_group") }

func TestAccLogGroup_disappears(t *testing.T) { plugintest.Disappears(t, "aws_cloudwatch_log_group") }

func TestAccLogGroup_import(t *testing.T) { plugintest.Import(t, "aws_cloudwatch_log_group") }
