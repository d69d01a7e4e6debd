read = ["iam:GetPolicy", "iam:GetPolicyVersion", "iam:ListPolicies"]

unsent = { tags = "It is a result. Stock declares it optional, and ignores what is written." }
