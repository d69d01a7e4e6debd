read = ["ec2:DescribeSecurityGroupRules", "ec2:DescribeSecurityGroups"]
write = [
  "ec2:AuthorizeSecurityGroupEgress",
  "ec2:AuthorizeSecurityGroupIngress",
  "ec2:RevokeSecurityGroupEgress",
  "ec2:RevokeSecurityGroupIngress",
  "ec2:UpdateSecurityGroupRuleDescriptionsEgress",
  "ec2:UpdateSecurityGroupRuleDescriptionsIngress",
]

unsent = { self = "With false the rule has no peer, and is refused. TestCallsEqualStocks holds what true sends." }

differs = {
  "RevokeSecurityGroupEgress.IpPermissions"  = "In a replacement, stock revokes under the new protocol, and so misses the old rule."
  "RevokeSecurityGroupIngress.IpPermissions" = "The same."
}

account_lacks = { "step 5" = "It names a prefix list of one region." }
moto_lacks    = { "step 2" = "It cannot clear a description." }
