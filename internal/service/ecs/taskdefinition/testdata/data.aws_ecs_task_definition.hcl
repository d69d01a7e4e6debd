read = ["ecs:DescribeTaskDefinition"]
