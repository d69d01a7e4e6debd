read  = ["ecr:GetLifecyclePolicy"]
write = ["ecr:DeleteLifecyclePolicy", "ecr:PutLifecyclePolicy"]
