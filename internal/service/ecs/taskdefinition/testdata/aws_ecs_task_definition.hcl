read  = ["ecs:DescribeTaskDefinition"]
write = ["ecs:DeregisterTaskDefinition", "ecs:RegisterTaskDefinition", "ecs:TagResource", "ecs:UntagResource"]
list  = ["ecs:ListTaskDefinitions"]

varies = ["revision", "taskDefinitionArn"]

account_lacks = { "step 3" = "It names roles and file systems that the fixtures lack." }

gives_up = { "RegisterTaskDefinition/stale not-found" = "The call names nothing that could be missing." }

moto_lacks = { "step 3" = "Its RegisterTaskDefinition drops enableFaultInjection." }

respelt = ["container_definitions"]
