read = ["secretsmanager:DescribeSecret", "secretsmanager:GetResourcePolicy"]
write = [
  "secretsmanager:CreateSecret",
  "secretsmanager:DeleteResourcePolicy",
  "secretsmanager:DeleteSecret",
  "secretsmanager:PutResourcePolicy",
  "secretsmanager:RemoveRegionsFromReplication",
  "secretsmanager:ReplicateSecretToRegions",
  "secretsmanager:TagResource",
  "secretsmanager:UntagResource",
  "secretsmanager:UpdateSecret",
]
list = ["secretsmanager:ListSecrets"]

varies = ["ARN"]

differs = {
  "UpdateSecret.KmsKeyId" = "Stock cannot go back to the key that AWS manages, so its plan never settles."
}

gives_up = {
  "CreateSecret/stale not-found" = "The call names nothing that could be missing."
}

account_lacks = { "step 2" = "It needs a KMS key." }
moto_lacks    = { "step 3" = "It cannot clear a description." }
