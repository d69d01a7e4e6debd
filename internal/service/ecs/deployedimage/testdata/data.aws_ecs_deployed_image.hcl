read = ["ecs:DescribeServices", "ecs:DescribeTaskDefinition"]

own = true

unsent = { default = "It is only the result for a service that does not exist, which data_source_test.go covers." }
