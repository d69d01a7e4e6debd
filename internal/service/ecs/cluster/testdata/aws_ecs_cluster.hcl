read  = ["ecs:DescribeClusters"]
write = ["ecs:CreateCluster", "ecs:DeleteCluster", "ecs:TagResource", "ecs:UntagResource", "ecs:UpdateCluster"]

optional = {
  "ecs:ListContainerInstances" = "A delete that is refused does not name the cluster's instances."
  "ecs:ListServices"           = "A delete that is refused does not name the cluster's services."
  "ecs:ListTasks"              = "A delete that is refused does not name the cluster's tasks."
}

account_lacks = { "step 3" = "It needs KMS keys and a Cloud Map namespace." }

gives_up = { "CreateCluster/stale not-found" = "The call names nothing that could be missing." }

differs = {
  "UpdateCluster.configuration"          = "Stock does not send what clears a removed block, so its plan never settles."
  "UpdateCluster.serviceConnectDefaults" = "The same."
  "UpdateCluster.settings"               = "Stock sends the settings again when they have not changed."
}

respelt = ["configuration"]
