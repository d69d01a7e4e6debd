package lifecyclepolicy_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLifecyclePolicy_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ecr_lifecycle_policy", resource.TestCheckResourceAttrSet("aws_ecr_lifecycle_policy.test", "registry_id"))
}

func TestAccLifecyclePolicy_update(t *testing.T) { plugintest.Update(t, "aws_ecr_lifecycle_policy") }

func TestAccLifecyclePolicy_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_ecr_lifecycle_policy")
}

func TestAccLifecyclePolicy_import(t *testing.T) { plugintest.Import(t, "aws_ecr_lifecycle_policy") }
