read = ["route53:GetHostedZone", "route53:ListHostedZones", "route53:ListResourceRecordSets", "route53:ListTagsForResource"]

unsent = {
  enable_accelerated_recovery = "It is an attribute that hashicorp/aws also lets a configuration set, to no effect."
  tags                        = "The fixtures' zones have no tags. TestTagsPickAZone covers it."
}

account_lacks = { "step 1" = "It needs a hosted zone." }
