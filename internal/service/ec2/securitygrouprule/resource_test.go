package securitygrouprule_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccIngressRule_basic(t *testing.T) {
	plugintest.Basic(t, "aws_vpc_security_group_ingress_rule", resource.TestCheckResourceAttr("aws_vpc_security_group_ingress_rule.test", "from_port", "443"))
}

func TestAccIngressRule_update(t *testing.T) {
	plugintest.Update(t, "aws_vpc_security_group_ingress_rule")
}

func TestAccIngressRule_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_vpc_security_group_ingress_rule")
}

func TestAccIngressRule_import(t *testing.T) {
	plugintest.Import(t, "aws_vpc_security_group_ingress_rule")
}

func TestAccEgressRule_basic(t *testing.T) {
	plugintest.Basic(t, "aws_vpc_security_group_egress_rule", resource.TestCheckResourceAttr("aws_vpc_security_group_egress_rule.test", "ip_protocol", "-1"))
}

func TestAccEgressRule_update(t *testing.T) {
	plugintest.Update(t, "aws_vpc_security_group_egress_rule")
}

func TestAccEgressRule_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_vpc_security_group_egress_rule")
}

func TestAccEgressRule_import(t *testing.T) {
	plugintest.Import(t, "aws_vpc_security_group_egress_rule")
}
