package parameter_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccParameter_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ssm_parameter", resource.TestCheckResourceAttrSet("aws_ssm_parameter.test", "version"))
}

func TestAccParameter_update(t *testing.T) { plugintest.Update(t, "aws_ssm_parameter") }

func TestAccParameter_disappears(t *testing.T) { plugintest.Disappears(t, "aws_ssm_parameter") }

func TestAccParameter_import(t *testing.T) { plugintest.Import(t, "aws_ssm_parameter") }
