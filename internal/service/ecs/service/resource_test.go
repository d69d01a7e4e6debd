package service_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

func TestAccECSService_basic(t *testing.T) {
	plugintest.Basic(t, "aws_ecs_service", resource.TestCheckResourceAttr("aws_ecs_service.test", "scheduling_strategy", "REPLICA"))
}

func TestAccECSService_update(t *testing.T) { plugintest.Update(t, "aws_ecs_service") }

func TestAccECSService_disappears(t *testing.T) { plugintest.Disappears(t, "aws_ecs_service") }

func TestAccECSService_import(t *testing.T) { plugintest.Import(t, "aws_ecs_service") }
