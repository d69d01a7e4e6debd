list "aws_secretsmanager_secret_version" "example" {
  provider = aws

  config {
    secret_id = "example"
  }
}
