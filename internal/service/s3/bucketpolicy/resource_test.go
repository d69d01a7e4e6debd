package bucketpolicy_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccS3BucketPolicy_basic(t *testing.T) {
	plugintest.Basic(t, "aws_s3_bucket_policy", resource.TestCheckResourceAttrPair("aws_s3_bucket_policy.test", "id", "aws_s3_bucket_policy.test", "bucket"))
}

func TestAccS3BucketPolicy_update(t *testing.T) { plugintest.Update(t, "aws_s3_bucket_policy") }

func TestAccS3BucketPolicy_disappears(t *testing.T) { plugintest.Disappears(t, "aws_s3_bucket_policy") }

func TestAccS3BucketPolicy_import(t *testing.T) { plugintest.Import(t, "aws_s3_bucket_policy") }
