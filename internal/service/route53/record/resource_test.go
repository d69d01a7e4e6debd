package record_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccRecord_basic(t *testing.T) {
	plugintest.Basic(t, "aws_route53_record", resource.TestCheckResourceAttrSet("aws_route53_record.test", "fqdn"))
}

func TestAccRecord_update(t *testing.T) { plugintest.Update(t, "aws_route53_record") }

func TestAccRecord_disappears(t *testing.T) { plugintest.Disappears(t, "aws_route53_record") }

func TestAccRecord_import(t *testing.T) { plugintest.Import(t, "aws_route53_record") }
