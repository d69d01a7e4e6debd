read = ["kms:DescribeKey"]

account_lacks = { "step 2" = "It needs a grant." }
