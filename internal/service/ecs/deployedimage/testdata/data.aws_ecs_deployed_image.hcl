read = ["ecs:DescribeServices", "ecs:DescribeTaskDefinition"]

own = true
