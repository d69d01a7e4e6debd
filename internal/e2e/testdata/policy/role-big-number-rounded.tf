variable "role" {
  type = string
}

resource "aws_iam_role_policy" "this" {
  name = "role-big-number-rounded"
  role = var.role
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Action    = "s3:GetObject"
        Resource  = "*"
        Condition = { StringEquals = { "aws:PrincipalTag/tenant" = 9007199254740993 } }
      },
    ]
  })
}
