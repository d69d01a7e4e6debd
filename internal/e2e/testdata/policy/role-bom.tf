variable "role" {
  type = string
}

locals {
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "s3:GetObject"
        Resource = "*"
      },
    ]
  })
}

resource "aws_iam_role_policy" "this" {
  name   = "role-bom"
  role   = var.role
  policy = "\ufeff${local.policy}"
}
