resource "aws_iam_role_policy" "example" {
  name = "read-assets"
  role = "example-role"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "s3:GetObject"
      Resource = "arn:aws:s3:::example-bucket/assets/*"
    }]
  })
}
