read = ["ec2:DescribeSecurityGroupRules"]
write = [
  "ec2:AuthorizeSecurityGroupEgress",
  "ec2:CreateTags",
  "ec2:DeleteTags",
  "ec2:ModifySecurityGroupRules",
  "ec2:RevokeSecurityGroupEgress",
]

moto_lacks = { "step 2" = "Its ModifySecurityGroupRules ignores an IPv6 range." }

account_lacks = { "step 4" = "It names a prefix list of one region." }
