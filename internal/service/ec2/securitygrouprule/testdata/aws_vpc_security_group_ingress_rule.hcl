read = ["ec2:DescribeSecurityGroupRules"]
write = [
  "ec2:AuthorizeSecurityGroupIngress",
  "ec2:CreateTags",
  "ec2:DeleteTags",
  "ec2:ModifySecurityGroupRules",
  "ec2:RevokeSecurityGroupIngress",
]
