read = ["secretsmanager:GetSecretValue"]
