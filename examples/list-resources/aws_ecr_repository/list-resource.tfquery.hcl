list "aws_ecr_repository" "example" {
  provider = aws
}
