read = ["kms:DescribeKey"]
