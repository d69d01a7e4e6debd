# At step 2 stock's UpdateService leaves out lifecycleHooks, so the hook stays and the diff returns.
# Right: send lifecycleHooks [].
# On moto judge by the request; the returning diff needs the fake ECS.

terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

variable "step" {
  type    = number
  default = 1
}
variable "cluster" { type = string }
variable "task_definition" { type = string }
variable "subnet_ids" { type = list(string) }
variable "security_group_ids" { type = list(string) }

resource "aws_ecs_service" "this" {
  name            = "svc-remove-hook"
  cluster         = var.cluster
  task_definition = var.task_definition

  network_configuration {
    subnets         = var.subnet_ids
    security_groups = var.security_group_ids
  }

  deployment_configuration {
    strategy             = "BLUE_GREEN"
    bake_time_in_minutes = "5"

    dynamic "lifecycle_hook" {
      for_each = var.step == 1 ? [1] : []
      content {
        hook_target_arn  = "arn:aws:lambda:us-east-1:123456789012:function:check"
        role_arn         = "arn:aws:iam::123456789012:role/ecs"
        lifecycle_stages = ["PRE_SCALE_UP"]
      }
    }
  }
}
