resource "aws_secretsmanager_secret" "example" {
  name                    = "example"
  description             = "Password of the example database"
  recovery_window_in_days = 7
}
