read = ["ec2:DescribeSubnets"]
