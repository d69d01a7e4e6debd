read  = ["iam:GetRolePolicy"]
write = ["iam:PutRolePolicy", "iam:DeleteRolePolicy"]
list  = ["iam:ListRolePolicies"]
