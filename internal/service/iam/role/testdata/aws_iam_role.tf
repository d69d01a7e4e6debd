locals {
  trust_tasks = { Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }
  trust_ecs   = { Effect = "Allow", Action = ["sts:AssumeRole"], Principal = { Service = ["ecs.amazonaws.com"] } }
  role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}

resource "aws_iam_role" "test" {
  name                 = "${var.name}-role"
  path                 = "/tasks/"
  assume_role_policy   = jsonencode({ Version = "2012-10-17", Statement = [local.trust_tasks] })
  description          = "Runs tasks"
  permissions_boundary = "arn:aws:iam::aws:policy/PowerUserAccess"
  managed_policy_arns  = ["arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"]
  tags                 = { changed = "one", dropped = "soon" }

  inline_policy {
    name   = "first"
    policy = local.role_policy
  }
}

resource "aws_iam_role" "test" {
  name                 = "${var.name}-role"
  path                 = "/tasks/"
  assume_role_policy   = jsonencode({ Version = "2012-10-17", Statement = [local.trust_tasks, local.trust_ecs] })
  max_session_duration = 7200
  managed_policy_arns  = ["arn:aws:iam::aws:policy/CloudWatchReadOnlyAccess"]
  tags                 = { changed = "two", added = "new" }

  inline_policy {
    name   = "second"
    policy = local.role_policy
  }
}

resource "aws_iam_role" "test" {
  name                 = "${var.name}-role"
  path                 = "/tasks/"
  assume_role_policy   = jsonencode({ Version = "2012-10-17", Statement = [local.trust_tasks] })
  permissions_boundary = "arn:aws:iam::aws:policy/PowerUserAccess"
  managed_policy_arns  = []

  inline_policy {}
}
