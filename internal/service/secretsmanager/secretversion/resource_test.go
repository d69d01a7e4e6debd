package secretversion_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccSecretVersion_basic(t *testing.T) {
	plugintest.Basic(t, "aws_secretsmanager_secret_version", resource.TestCheckResourceAttrSet("aws_secretsmanager_secret_version.test", "version_id"))
}

func TestAccSecretVersion_update(t *testing.T) {
	plugintest.Update(t, "aws_secretsmanager_secret_version")
}

func TestAccSecretVersion_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_secretsmanager_secret_version")
}

func TestAccSecretVersion_import(t *testing.T) {
	plugintest.Import(t, "aws_secretsmanager_secret_version")
}
