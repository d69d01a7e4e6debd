data "aws_secretsmanager_secret_version" "example" {
  secret_id = "example"
}
