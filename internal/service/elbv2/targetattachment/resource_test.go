package targetattachment_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLBTargetGroupAttachment_basic(t *testing.T) {
	plugintest.Basic(t, "aws_lb_target_group_attachment", resource.TestCheckResourceAttrSet("aws_lb_target_group_attachment.test", "id"))
}

func TestAccLBTargetGroupAttachment_update(t *testing.T) {
	plugintest.Update(t, "aws_lb_target_group_attachment")
}

func TestAccLBTargetGroupAttachment_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_lb_target_group_attachment")
}

func TestAccLBTargetGroupAttachment_import(t *testing.T) {
	plugintest.Import(t, "aws_lb_target_group_attachment")
}
