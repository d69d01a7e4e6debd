read  = ["ssm:DescribeParameters", "ssm:GetParameter", "ssm:ListTagsForResource"]
write = ["ssm:AddTagsToResource", "ssm:DeleteParameter", "ssm:PutParameter", "ssm:RemoveTagsFromResource"]
optional = {
  "ssm:GetParameters" = "Each parameter is read with a call of its own."
}

# An import reads no value, because the configuration may have it as write-only.
unread = ["value", "insecure_value", "has_value_wo", "value_wo_version"]
varies = ["Version"]

unsent = { arn = "It is a result. Stock declares it optional." }

differs = {
  "PutParameter.KeyId" = "Stock leaves out a key that has not changed, which AWS takes to mean its default key."
}

gives_up = {
  "PutParameter/stale not-found" = "The call names nothing that could be missing."
}
