read = ["iam:GetRole", "iam:GetRolePolicy", "iam:ListAttachedRolePolicies", "iam:ListRolePolicies"]
write = [
  "iam:AttachRolePolicy",
  "iam:CreateRole",
  "iam:DeleteRole",
  "iam:DeleteRolePermissionsBoundary",
  "iam:DeleteRolePolicy",
  "iam:DetachRolePolicy",
  "iam:ListInstanceProfilesForRole",
  "iam:PutRolePermissionsBoundary",
  "iam:PutRolePolicy",
  "iam:RemoveRoleFromInstanceProfile",
  "iam:TagRole",
  "iam:UntagRole",
  "iam:UpdateAssumeRolePolicy",
  "iam:UpdateRole",
  "iam:UpdateRoleDescription",
]
list = ["iam:ListRoles"]

gives_up = {
  "CreateRole/stale not-found"                  = "What is missing is the boundary, and stock does not wait for one either."
  "DeleteRolePolicy/always empty and no effect" = "The policy stays, so the error is IAM's refusal to delete the role."
  "DetachRolePolicy/always empty and no effect" = "The same."
}

respelt = ["inline_policy"]
