import {
  to = aws_secretsmanager_secret.example
  id = "arn:aws:secretsmanager:us-east-1:123456789012:secret:example-Ab0000"
}
