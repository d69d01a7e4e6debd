data "aws_secretsmanager_secret" "example" {
  name = "example"
}
