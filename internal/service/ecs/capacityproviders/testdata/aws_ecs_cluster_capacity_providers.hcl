read  = ["ecs:DescribeClusters"]
write = ["ecs:PutClusterCapacityProviders"]

optional = { "ecs:DescribeCapacityProviders" = "A Managed Instances provider that is not in `capacity_providers` shows as a change." }

stays = "A cluster with no providers is a valid setting, so only the cluster's own end takes it out of state."
