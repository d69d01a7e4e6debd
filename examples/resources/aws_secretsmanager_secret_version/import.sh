terraform import aws_secretsmanager_secret_version.example 'arn:aws:secretsmanager:us-east-1:123456789012:secret:example-Ab0000|terraform-20260101000000000000000001'
