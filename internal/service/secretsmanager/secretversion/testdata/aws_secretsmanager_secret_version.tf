resource "aws_secretsmanager_secret" "parent" {
  name                    = var.name
  recovery_window_in_days = 0
}

# The label AWSCURRENT cannot be taken off, so the version that has it outlives a destroy.
resource "aws_secretsmanager_secret_version" "current" {
  secret_id     = aws_secretsmanager_secret.parent.id
  secret_string = "current"
}

resource "aws_secretsmanager_secret_version" "test" {
  secret_id      = aws_secretsmanager_secret_version.current.secret_id
  secret_string  = "one"
  version_stages = ["blue", "dropped"]
}

resource "aws_secretsmanager_secret_version" "test" {
  secret_id      = aws_secretsmanager_secret_version.current.secret_id
  secret_string  = "one"
  version_stages = ["blue", "added"]
}

resource "aws_secretsmanager_secret_version" "test" {
  secret_id      = aws_secretsmanager_secret_version.current.secret_id
  secret_binary  = "dHdv"
  version_stages = ["green"]
}

resource "aws_secretsmanager_secret_version" "test" {
  secret_id                = aws_secretsmanager_secret_version.current.secret_id
  secret_string_wo         = "three"
  secret_string_wo_version = 1
  version_stages           = ["green"]
}
