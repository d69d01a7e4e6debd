list "aws_secretsmanager_secret" "example" {
  provider = aws
}
