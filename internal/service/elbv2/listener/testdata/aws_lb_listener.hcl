read = [
  "elasticloadbalancing:DescribeListenerAttributes",
  "elasticloadbalancing:DescribeListeners",
  "elasticloadbalancing:DescribeTags",
]
write = [
  "elasticloadbalancing:AddTags",
  "elasticloadbalancing:CreateListener",
  "elasticloadbalancing:DeleteListener",
  "elasticloadbalancing:ModifyListener",
  "elasticloadbalancing:ModifyListenerAttributes",
  "elasticloadbalancing:RemoveTags",
]

unread = ["default_action.authenticate_oidc.client_secret"]

account_lacks = { "step 4" = "It needs a certificate." }

moto_lacks = { "step 4" = "Its ModifyListener refuses a certificate that its own ACM has not issued." }

differs = { "ModifyListener.DefaultActions.Order" = "When the types of the actions change, stock keeps the orders of the former ones. Here they follow the positions." }
