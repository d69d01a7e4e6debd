read = ["ecr:DescribeRepositories", "ecr:ListTagsForResource"]
write = [
  "ecr:CreateRepository",
  "ecr:DeleteRepository",
  "ecr:PutImageScanningConfiguration",
  "ecr:PutImageTagMutability",
  "ecr:TagResource",
  "ecr:UntagResource",
]

gives_up = {
  "CreateRepository/stale not-found" = "The call names nothing that could be missing."
}

account_lacks = { "step 4" = "It needs a KMS key." }
moto_lacks    = { "step 2" = "It cannot turn scan_on_push off." }
