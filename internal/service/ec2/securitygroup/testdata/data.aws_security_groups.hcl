read = ["ec2:DescribeSecurityGroups"]
