resource "aws_secretsmanager_secret" "found" {
  name                    = var.name
  description             = "Found"
  kms_key_id              = "alias/aws/secretsmanager"
  recovery_window_in_days = 0
  tags                    = { team = "web" }
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "ecs-tasks.amazonaws.com" }, Action = "secretsmanager:DescribeSecret", Resource = "*" }]
  })
}

data "aws_secretsmanager_secret" "test" {
  name = aws_secretsmanager_secret.found.name
}

data "aws_secretsmanager_secret" "test" {
  arn = aws_secretsmanager_secret.found.arn
}
