package cluster_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccECSCluster_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ecs_cluster", resource.TestCheckResourceAttr("aws_ecs_cluster.test", "setting.0.value", "enabled"))
}

func TestAccECSCluster_update(t *testing.T) { plugintest.Update(t, "aws_ecs_cluster") }

func TestAccECSCluster_disappears(t *testing.T) { plugintest.Disappears(t, "aws_ecs_cluster") }

func TestAccECSCluster_import(t *testing.T) { plugintest.Import(t, "aws_ecs_cluster") }
