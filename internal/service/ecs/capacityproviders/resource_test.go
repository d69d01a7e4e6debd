package capacityproviders_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccECSClusterCapacityProviders_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ecs_cluster_capacity_providers", resource.TestCheckResourceAttr("aws_ecs_cluster_capacity_providers.test", "capacity_providers.0", "FARGATE"))
}

func TestAccECSClusterCapacityProviders_update(t *testing.T) {
	plugintest.Update(t, "aws_ecs_cluster_capacity_providers")
}

func TestAccECSClusterCapacityProviders_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_ecs_cluster_capacity_providers")
}

func TestAccECSClusterCapacityProviders_import(t *testing.T) {
	plugintest.Import(t, "aws_ecs_cluster_capacity_providers")
}
