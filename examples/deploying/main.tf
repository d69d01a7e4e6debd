variable "subnet_ids" { type = list(string) }
variable "execution_role_arn" { type = string }

variable "log_level" {
  type    = string
  default = "info"
}

locals {
  name = "shop"
}

resource "aws_ecs_cluster" "shop" {
  name = local.name
}

resource "aws_cloudwatch_log_group" "shop" {
  name = "/ecs/${local.name}"
}

data "aws_region" "current" {}
