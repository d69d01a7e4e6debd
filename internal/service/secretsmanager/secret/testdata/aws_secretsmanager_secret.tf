resource "aws_secretsmanager_secret" "test" {
  name                    = var.name
  description             = "First"
  recovery_window_in_days = 0
  tags                    = { changed = "one", dropped = "soon" }
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "ecs-tasks.amazonaws.com" }, Action = "secretsmanager:DescribeSecret", Resource = "*" }]
  })
}

resource "aws_secretsmanager_secret" "test" {
  name                    = var.name
  description             = "Second"
  kms_key_id              = "alias/example"
  recovery_window_in_days = 0
  tags                    = { changed = "two", added = "new" }
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "ecs-tasks.amazonaws.com" }, Action = "secretsmanager:GetSecretValue", Resource = "*" }]
  })

  replica {
    region = "us-west-2"
  }
}

resource "aws_secretsmanager_secret" "test" {
  name                           = var.name
  recovery_window_in_days        = 0
  force_overwrite_replica_secret = true
  policy                         = "{}"

  replica {
    region     = "eu-west-1"
    kms_key_id = "alias/aws/secretsmanager"
  }
}

resource "aws_secretsmanager_secret" "test" {
  name                    = "${var.name}-replicated"
  recovery_window_in_days = 0

  replica {
    region = "us-west-2"
  }
}
