variable "subnet_ids" { type = list(string) }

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

resource "aws_iam_role" "execution" {
  name = "${local.name}-execution"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "logs" {
  name = "logs"
  role = aws_iam_role.execution.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["logs:CreateLogStream", "logs:PutLogEvents"], Resource = "${aws_cloudwatch_log_group.shop.arn}:*" }]
  })
}
