# Removing the alarms block, which stock 6.46.0 does not always manage.
# step 1 creates, step 2 changes values, step 3 removes what is optional.

terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

variable "step" { type = number }

locals {
  first = var.step == 1
  once  = var.step < 3 ? [1] : []
}

resource "aws_ecs_service" "two_names" {
  name            = "ecs-alarms-two-names"
  cluster         = "contract"
  task_definition = "contract-bridge:1"

  dynamic "alarms" {
    for_each = local.once
    content {
      alarm_names = ["errors", "latency"]
      enable      = true
      rollback    = local.first
    }
  }
}

resource "aws_ecs_service" "with_count" {
  name            = "ecs-alarms-with-count"
  cluster         = "contract"
  task_definition = "contract-bridge:1"
  desired_count   = var.step

  dynamic "alarms" {
    for_each = local.once
    content {
      alarm_names = ["errors"]
      enable      = true
      rollback    = local.first
    }
  }
}
