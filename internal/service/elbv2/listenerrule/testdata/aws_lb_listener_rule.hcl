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

unsent = { "condition.source_ip.ip_address_type" = "Stock 6.46.0 lacks it, so no step can be recorded. condition_test.go covers it." }

account_lacks = { "step 5" = "It needs a certificate." }

differs = { "ModifyRule.Actions.Order" = "When the types of the actions change, stock keeps the orders of the former ones. Here they follow the positions." }
