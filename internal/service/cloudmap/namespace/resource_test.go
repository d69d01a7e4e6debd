package namespace_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccHTTPNamespace_basic(t *testing.T) {
	plugintest.Basic(t, "aws_service_discovery_http_namespace", resource.TestCheckResourceAttrSet("aws_service_discovery_http_namespace.test", "http_name"))
}

func TestAccHTTPNamespace_update(t *testing.T) {
	plugintest.Update(t, "aws_service_discovery_http_namespace")
}

func TestAccHTTPNamespace_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_service_discovery_http_namespace")
}

func TestAccHTTPNamespace_import(t *testing.T) {
	plugintest.Import(t, "aws_service_discovery_http_namespace")
}

func TestAccPrivateDNSNamespace_basic(t *testing.T) {
	plugintest.Basic(t, "aws_service_discovery_private_dns_namespace", resource.TestCheckResourceAttrSet("aws_service_discovery_private_dns_namespace.test", "hosted_zone"))
}

func TestAccPrivateDNSNamespace_update(t *testing.T) {
	plugintest.Update(t, "aws_service_discovery_private_dns_namespace")
}

func TestAccPrivateDNSNamespace_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_service_discovery_private_dns_namespace")
}

func TestAccPrivateDNSNamespace_import(t *testing.T) {
	plugintest.Import(t, "aws_service_discovery_private_dns_namespace")
}
