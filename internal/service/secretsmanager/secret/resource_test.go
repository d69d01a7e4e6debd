package secret_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccSecret_basic(t *testing.T) {
	plugintest.Basic(t, "aws_secretsmanager_secret", resource.TestCheckResourceAttrSet("aws_secretsmanager_secret.test", "arn"))
}

func TestAccSecret_update(t *testing.T) { plugintest.Update(t, "aws_secretsmanager_secret") }

func TestAccSecret_disappears(t *testing.T) { plugintest.Disappears(t, "aws_secretsmanager_secret") }

func TestAccSecret_import(t *testing.T) { plugintest.Import(t, "aws_secretsmanager_secret") }
