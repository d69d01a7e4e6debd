import {
  to = aws_ecr_lifecycle_policy.example
  identity = {
    repository = "example"
  }
}
