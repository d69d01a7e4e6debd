read = ["logs:DescribeLogGroups", "logs:ListTagsForResource"]
write = [
  "logs:AssociateKmsKey",
  "logs:CreateLogGroup",
  "logs:DeleteLogGroup",
  "logs:DeleteRetentionPolicy",
  "logs:DisassociateKmsKey",
  "logs:PutLogGroupDeletionProtection",
  "logs:PutRetentionPolicy",
  "logs:TagResource",
  "logs:UntagResource",
]

gives_up = {
  "CreateLogGroup/stale not-found" = "The call names nothing that could be missing."
}

account_lacks = { "step 2" = "It needs a KMS key." }
moto_lacks    = { "step 2" = "It has no AssociateKmsKey." }
