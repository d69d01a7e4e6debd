read = [
  "elasticloadbalancing:DescribeListenerCertificates",
]
write = [
  "elasticloadbalancing:AddListenerCertificates",
  "elasticloadbalancing:RemoveListenerCertificates",
]

account_lacks = { "step 1" = "It needs certificates." }

moto_lacks = { "step 1" = "Its CreateListener refuses a certificate that its own ACM has not issued." }
