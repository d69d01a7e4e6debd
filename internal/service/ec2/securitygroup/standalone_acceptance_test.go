package securitygroup_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccGroupRule_basic(t *testing.T) {
	plugintest.Basic(t, "aws_security_group_rule", resource.TestCheckResourceAttrSet("aws_security_group_rule.test", "id"))
}

func TestAccGroupRule_update(t *testing.T) { plugintest.Update(t, "aws_security_group_rule") }

func TestAccGroupRule_disappears(t *testing.T) { plugintest.Disappears(t, "aws_security_group_rule") }

func TestAccGroupRule_import(t *testing.T) { plugintest.Import(t, "aws_security_group_rule") }
