import {
  to = aws_secretsmanager_secret.example
  identity = {
    arn = "arn:aws:secretsmanager:us-east-1:123456789012:secret:example-Ab0000"
  }
}
