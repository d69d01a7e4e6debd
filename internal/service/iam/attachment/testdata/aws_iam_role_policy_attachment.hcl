read  = ["iam:ListAttachedRolePolicies"]
write = ["iam:AttachRolePolicy", "iam:DetachRolePolicy"]
list  = ["iam:ListRoles"]
