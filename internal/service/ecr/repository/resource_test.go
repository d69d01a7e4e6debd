package repository_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccRepository_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ecr_repository", resource.TestCheckResourceAttrSet("aws_ecr_repository.test", "repository_url"))
}

func TestAccRepository_update(t *testing.T) { plugintest.Update(t, "aws_ecr_repository") }

func TestAccRepository_disappears(t *testing.T) { plugintest.Disappears(t, "aws_ecr_repository") }

func TestAccRepository_import(t *testing.T) { plugintest.Import(t, "aws_ecr_repository") }
