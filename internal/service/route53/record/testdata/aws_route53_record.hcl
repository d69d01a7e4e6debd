read  = ["route53:GetHostedZone", "route53:ListResourceRecordSets"]
write = ["route53:ChangeResourceRecordSets", "route53:GetChange"]

differs = {
  ChangeResourceRecordSets = "A change of type is one request, where stock sends a delete and then a create. A delete repeats the record as Route 53 spells it."
}

account_lacks = { "step 1" = "It needs a hosted zone." }
moto_lacks    = { "step 9" = "It drops geoproximity routing." }
