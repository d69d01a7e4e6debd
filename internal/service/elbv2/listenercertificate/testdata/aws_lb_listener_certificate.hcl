read = [
  "elasticloadbalancing:DescribeListenerCertificates",
]
write = [
  "elasticloadbalancing:AddListenerCertificates",
  "elasticloadbalancing:RemoveListenerCertificates",
]

account_lacks = { "step 1" = "It needs certificates." }
