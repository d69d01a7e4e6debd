import {
  to = aws_ecr_lifecycle_policy.example
  id = "example"
}
