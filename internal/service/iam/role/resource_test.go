package role_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccIAMRole_basic(t *testing.T) {
	plugintest.Basic(t, "aws_iam_role", resource.TestCheckResourceAttr("aws_iam_role.test", "max_session_duration", "3600"))
}

func TestAccIAMRole_update(t *testing.T) { plugintest.Update(t, "aws_iam_role") }

func TestAccIAMRole_disappears(t *testing.T) { plugintest.Disappears(t, "aws_iam_role") }

func TestAccIAMRole_import(t *testing.T) { plugintest.Import(t, "aws_iam_role") }
