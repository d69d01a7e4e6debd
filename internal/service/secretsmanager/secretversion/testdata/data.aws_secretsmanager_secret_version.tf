resource "aws_secretsmanager_secret" "parent" {
  name                    = var.name
  recovery_window_in_days = 0
}

resource "aws_secretsmanager_secret_version" "current" {
  secret_id     = aws_secretsmanager_secret.parent.id
  secret_string = "current"
}

resource "aws_secretsmanager_secret_version" "binary" {
  secret_id      = aws_secretsmanager_secret_version.current.secret_id
  secret_binary  = "dHdv"
  version_stages = ["blue"]
}

data "aws_secretsmanager_secret_version" "test" {
  secret_id = aws_secretsmanager_secret_version.current.secret_id
}

data "aws_secretsmanager_secret_version" "test" {
  secret_id     = aws_secretsmanager_secret_version.binary.secret_id
  version_stage = "blue"
}

data "aws_secretsmanager_secret_version" "test" {
  secret_id  = aws_secretsmanager_secret.parent.name
  version_id = aws_secretsmanager_secret_version.binary.version_id
}
