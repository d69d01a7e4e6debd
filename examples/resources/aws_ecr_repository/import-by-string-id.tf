import {
  to = aws_ecr_repository.example
  id = "example"
}
