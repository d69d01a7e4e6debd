read  = ["ecs:DescribeTaskDefinition"]
write = ["ecs:DeregisterTaskDefinition", "ecs:RegisterTaskDefinition", "ecs:TagResource", "ecs:UntagResource"]
list  = ["ecs:ListTaskDefinitions"]

optional = {
  "ecr:DescribePullThroughCacheRules" = "An image that a pull through cache has yet to fetch counts as missing."

  "ecr:BatchGetImage"             = "The image is not checked before a deployment."
  "iam:GetRole"                   = "The execution role's trust policy is not checked before a deployment."
  "iam:SimulatePrincipalPolicy"   = "The execution role's permissions are not checked before a deployment."
  "logs:DescribeLogGroups"        = "The log group is not checked before a deployment."
  "secretsmanager:DescribeSecret" = "Secrets are not checked before a deployment."
  "ssm:DescribeParameters"        = "Parameters are not checked before a deployment."
}

varies = ["revision", "taskDefinitionArn"]

account_lacks = { "step 3" = "It names roles and file systems that the fixtures lack." }

gives_up = { "RegisterTaskDefinition/stale not-found" = "The call names nothing that could be missing." }

moto_lacks = { "step 3" = "Its RegisterTaskDefinition drops enableFaultInjection." }

respelt = ["container_definitions"]
