resource "aws_secretsmanager_secret_version" "example" {
  secret_id = aws_secretsmanager_secret.example.id

  # The value reaches neither the plan nor state. Raise the number to send a new one.
  secret_string_wo         = "change-me"
  secret_string_wo_version = 1
}
