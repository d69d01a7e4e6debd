package taskdefinition_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccECSTaskDefinition_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ecs_task_definition", resource.TestCheckResourceAttr("aws_ecs_task_definition.test", "network_mode", "awsvpc"))
}

func TestAccECSTaskDefinition_update(t *testing.T) { plugintest.Update(t, "aws_ecs_task_definition") }

func TestAccECSTaskDefinition_disappears(t *testing.T) {
	plugintest.Disappears(t, "aws_ecs_task_definition")
}

func TestAccECSTaskDefinition_import(t *testing.T) { plugintest.Import(t, "aws_ecs_task_definition") }
