read = ["iam:ListAccountAliases"]
