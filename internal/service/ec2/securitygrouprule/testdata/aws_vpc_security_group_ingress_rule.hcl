read = ["ec2:DescribeSecurityGroupRules"]
write = [
  "ec2:AuthorizeSecurityGroupIngress",
  "ec2:CreateTags",
  "ec2:DeleteTags",
  "ec2:ModifySecurityGroupRules",
  "ec2:RevokeSecurityGroupIngress",
]

moto_lacks = { "step 2" = "Its ModifySecurityGroupRules asks for ports under protocol -1." }

account_lacks = { "step 5" = "It names a prefix list of one region." }
