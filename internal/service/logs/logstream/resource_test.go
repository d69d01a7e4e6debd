package logstream_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccLogStream_basic(t *testing.T) {
	plugintest.Basic(t, "aws_cloudwatch_log_stream", resource.TestCheckResourceAttrSet("aws_cloudwatch_log_stream.test", "arn"))
}

func TestAccLogStream_update(t *testing.T) { plugintest.Update(t, "aws_cloudwatch_log_stream") }

func TestAccLogStream_disappears(t *testing.T) { plugintest.Disappears(t, "aws_cloudwatch_log_stream") }

func TestAccLogStream_import(t *testing.T) { plugintest.Import(t, "aws_cloudwatch_log_stream") }
