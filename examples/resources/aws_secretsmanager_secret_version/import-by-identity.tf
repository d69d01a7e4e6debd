import {
  to = aws_secretsmanager_secret_version.example
  identity = {
    secret_id  = "arn:aws:secretsmanager:us-east-1:123456789012:secret:example-Ab0000"
    version_id = "terraform-20260101000000000000000001"
  }
}
