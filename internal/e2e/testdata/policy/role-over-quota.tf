variable "role" {
  type = string
}

resource "aws_iam_role_policy" "this" {
  name = "role-over-quota"
  role = var.role
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "s3:GetObject"
        Resource = [for i in range(400) : "arn:aws:s3:::example-bucket-${i}/*"]
      },
    ]
  })
}
