read = ["ec2:DescribeSecurityGroups"]
write = [
  "ec2:AuthorizeSecurityGroupEgress",
  "ec2:AuthorizeSecurityGroupIngress",
  "ec2:CreateSecurityGroup",
  "ec2:CreateTags",
  "ec2:DeleteSecurityGroup",
  "ec2:DeleteTags",
  "ec2:RevokeSecurityGroupEgress",
  "ec2:RevokeSecurityGroupIngress",
]

optional = {
  "ec2:DeleteNetworkInterface"                     = "An interface that Lambda, RDS or the like left behind keeps the group from being deleted."
  "ec2:DescribeNetworkInterfaces"                  = "A delete that is held up neither names nor removes the interfaces that hold it."
  "ec2:DescribeVpcs"                               = "Without vpc_id, a group whose create had no reply is not recovered."
  "ec2:DetachNetworkInterface"                     = "An interface that is left behind and still attached keeps the group from being deleted."
  "ec2:UpdateSecurityGroupRuleDescriptionsEgress"  = "An egress rule is revoked and added again to change its description."
  "ec2:UpdateSecurityGroupRuleDescriptionsIngress" = "An ingress rule is revoked and added again to change its description."
}

gives_up = {
  "CreateSecurityGroup/stale not-found" = "What is missing is the VPC, and stock does not wait for one either."
}

unimportable = { r70 = "Its name starts with sg-, which EC2's documents and stock both refuse." }

account_lacks = { "step 3" = "It names a prefix list of one region." }

moto_lacks = { "step 3" = "It drops the description of a rule for a prefix list." }
