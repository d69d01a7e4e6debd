variable "role" {
  type = string
}

variable "step" {
  type    = number
  default = 1
}

locals {
  first = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "s3:GetObject"
        Resource = "*"
      },
      {
        Effect   = "Allow"
        Action   = "sqs:ListQueues"
        Resource = "*"
      },
    ]
  })
  second = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "s3:GetObject"
        Resource = "*"
      },
      null,
    ]
  })
}

resource "aws_iam_role_policy" "this" {
  name   = "role-null-statement-panic"
  role   = var.role
  policy = var.step == 2 ? local.second : local.first
}
