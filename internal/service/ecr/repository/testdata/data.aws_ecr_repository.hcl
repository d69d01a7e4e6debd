read = ["ecr:DescribeImages", "ecr:DescribeRepositories", "ecr:ListTagsForResource"]

unsent = { tags = "It is a result. Stock declares it optional, and ignores what is written." }

account_lacks = { "step 2" = "It needs leave to list the tags of another account's repository." }
moto_lacks    = { "step 2" = "It has no repository of another account." }
