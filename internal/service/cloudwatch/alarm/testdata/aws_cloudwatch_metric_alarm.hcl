read = ["cloudwatch:DescribeAlarms", "cloudwatch:ListTagsForResource"]
write = ["cloudwatch:DeleteAlarms", "cloudwatch:PutMetricAlarm", "cloudwatch:TagResource", "cloudwatch:UntagResource"]

unsent = { evaluation_interval = "Its neighbouring values are refused. TestCallsEqualStocks holds what it sends." }

differs = {
  "PutMetricAlarm.Tags"           = "AWS ignores the tags of an alarm that exists."
  "PutMetricAlarm.ActionsEnabled" = "Stock drops it from a PromQL alarm."
}

gives_up = { "PutMetricAlarm/stale not-found" = "The call names nothing that could be missing." }

account_lacks = { "step 3" = "It reads a metric of another account." }
moto_lacks    = { "step 3" = "It drops the account of a metric query." }
