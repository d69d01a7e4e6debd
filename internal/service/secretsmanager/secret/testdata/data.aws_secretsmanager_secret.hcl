read = ["secretsmanager:DescribeSecret", "secretsmanager:GetResourcePolicy"]

unsent = { tags = "It is a result. Stock declares it optional, and ignores what is written." }
