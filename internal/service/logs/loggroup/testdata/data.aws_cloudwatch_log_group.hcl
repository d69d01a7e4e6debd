read = ["logs:DescribeLogGroups", "logs:ListTagsForResource"]

unsent = { tags = "It is a result. Stock declares it optional, and ignores what is written." }
