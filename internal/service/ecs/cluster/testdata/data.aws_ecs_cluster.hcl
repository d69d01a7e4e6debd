read = ["ecs:DescribeClusters"]
