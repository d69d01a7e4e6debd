import {
  to = aws_iam_role_policy.example
  id = "example-role:read-assets"
}
