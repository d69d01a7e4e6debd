read = ["iam:GetRole"]
