read = ["iam:GetPolicy", "iam:GetPolicyVersion"]
write = [
  "iam:CreatePolicy",
  "iam:CreatePolicyVersion",
  "iam:DeletePolicy",
  "iam:DeletePolicyVersion",
  "iam:ListPolicyVersions",
  "iam:SetDefaultPolicyVersion",
  "iam:TagPolicy",
  "iam:UntagPolicy",
]
list = ["iam:ListPolicies"]

optional = { "iam:ListEntitiesForPolicy" = "A refused delete does not name what holds the policy." }

gives_up = { "CreatePolicy/stale not-found" = "The call names nothing that could be missing." }
