package attachment_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccIAMRolePolicyAttachment_basic(t *testing.T) {
	plugintest.Basic(t, "aws_iam_role_policy_attachment", resource.TestCheckResourceAttr("aws_iam_role_policy_attachment.test", "policy_arn", "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"))
}

func TestAccIAMRolePolicyAttachment_update(t *testing.T) {
	plugintest.Update(t, "aws_iam_role_policy_attachment")
}

func TestAccIAMRolePolicyAttachment_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_iam_role_policy_attachment")
}

func TestAccIAMRolePolicyAttachment_import(t *testing.T) {
	plugintest.Import(t, "aws_iam_role_policy_attachment")
}
