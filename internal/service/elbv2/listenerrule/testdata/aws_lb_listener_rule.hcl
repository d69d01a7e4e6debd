read = [
  "elasticloadbalancing:DescribeRules",
  "elasticloadbalancing:DescribeTags",
]
write = [
  "elasticloadbalancing:AddTags",
  "elasticloadbalancing:CreateRule",
  "elasticloadbalancing:DeleteRule",
  "elasticloadbalancing:ModifyRule",
  "elasticloadbalancing:RemoveTags",
  "elasticloadbalancing:SetRulePriorities",
]

newer  = ["condition.source_ip.ip_address_type", "condition.source_ip.values"]
unread = ["action.authenticate_oidc.client_secret"]

moto_lacks = { "step 3" = "Its ModifyRule answers 500 to a path pattern that has only RegexValues." }
