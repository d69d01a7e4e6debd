list "aws_iam_role_policy" "example" {
  provider = aws

  config {
    role_name = "example-role"
  }
}
