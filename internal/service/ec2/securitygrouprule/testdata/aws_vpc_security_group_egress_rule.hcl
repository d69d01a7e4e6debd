read = ["ec2:DescribeSecurityGroupRules"]
write = [
  "ec2:AuthorizeSecurityGroupEgress",
  "ec2:CreateTags",
  "ec2:DeleteTags",
  "ec2:ModifySecurityGroupRules",
  "ec2:RevokeSecurityGroupEgress",
]

moto_lacks = { "step 2" = "It does not show this change after ModifySecurityGroupRules." }
