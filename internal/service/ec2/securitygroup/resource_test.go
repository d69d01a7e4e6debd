package securitygroup_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccSecurityGroup_basic(t *testing.T) {
	plugintest.Basic(t, "aws_security_group", resource.TestCheckResourceAttr("aws_security_group.test", "egress.#", "1"))
}

func TestAccSecurityGroup_update(t *testing.T) { plugintest.Update(t, "aws_security_group") }

func TestAccSecurityGroup_disappears(t *testing.T) { plugintest.Disappears(t, "aws_security_group") }

func TestAccSecurityGroup_import(t *testing.T) { plugintest.Import(t, "aws_security_group") }
