read  = ["ecs:DescribeClusters"]
write = ["ecs:PutClusterCapacityProviders"]

stays = "A cluster with no providers is a valid setting, so only the cluster's own end takes it out of state."
