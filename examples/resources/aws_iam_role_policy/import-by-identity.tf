import {
  to = aws_iam_role_policy.example
  identity = {
    role = "example-role"
    name = "read-assets"
  }
}
