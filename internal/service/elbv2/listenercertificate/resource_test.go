package listenercertificate_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLBListenerCertificate_basic(t *testing.T) {
	plugintest.Basic(t, "aws_lb_listener_certificate", resource.TestCheckResourceAttrSet("aws_lb_listener_certificate.test", "id"))
}

func TestAccLBListenerCertificate_update(t *testing.T) {
	plugintest.Update(t, "aws_lb_listener_certificate")
}

func TestAccLBListenerCertificate_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_lb_listener_certificate")
}

func TestAccLBListenerCertificate_import(t *testing.T) {
	plugintest.Import(t, "aws_lb_listener_certificate")
}
