package managedpolicy_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccIAMPolicy_basic(t *testing.T) {
	plugintest.Basic(t, "aws_iam_policy", resource.TestCheckResourceAttr("aws_iam_policy.test", "attachment_count", "0"))
}

func TestAccIAMPolicy_update(t *testing.T) { plugintest.Update(t, "aws_iam_policy") }

func TestAccIAMPolicy_disappears(t *testing.T) { plugintest.Disappears(t, "aws_iam_policy") }

func TestAccIAMPolicy_import(t *testing.T) { plugintest.Import(t, "aws_iam_policy") }
