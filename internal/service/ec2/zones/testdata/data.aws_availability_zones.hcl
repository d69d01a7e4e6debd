read = ["ec2:DescribeAvailabilityZones"]
