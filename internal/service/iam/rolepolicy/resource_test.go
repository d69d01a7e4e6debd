package rolepolicy_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccIAMRolePolicy_basic(t *testing.T) {
	plugintest.Basic(t, "aws_iam_role_policy", resource.TestCheckResourceAttr("aws_iam_role_policy.test", "name_prefix", "terraform-"))
}

func TestAccIAMRolePolicy_update(t *testing.T) { plugintest.Update(t, "aws_iam_role_policy") }

func TestAccIAMRolePolicy_disappears(t *testing.T) { plugintest.Disappears(t, "aws_iam_role_policy") }

func TestAccIAMRolePolicy_import(t *testing.T) { plugintest.Import(t, "aws_iam_role_policy") }
