import {
  to = aws_ecr_repository.example
  identity = {
    name = "example"
  }
}
