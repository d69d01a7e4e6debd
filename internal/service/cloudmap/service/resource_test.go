package service_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccDiscoveryService_basic(t *testing.T) {
	plugintest.Basic(t, "aws_service_discovery_service", resource.TestCheckResourceAttrSet("aws_service_discovery_service.test", "arn"))
}

func TestAccDiscoveryService_update(t *testing.T) {
	plugintest.Update(t, "aws_service_discovery_service")
}

func TestAccDiscoveryService_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_service_discovery_service")
}

func TestAccDiscoveryService_import(t *testing.T) {
	plugintest.Import(t, "aws_service_discovery_service")
}
