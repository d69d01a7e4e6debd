read = ["ecr:DescribeImages", "ecr:DescribeRepositories"]

moto_lacks = { "step 1" = "It has no repository of another account, and no resource can push an image." }
