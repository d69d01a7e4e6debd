read = ["ec2:DescribeSubnets"]

unsent = {
  ipv6_cidr_block = "The fixtures' subnets have no IPv6 range."
  tags            = "They have no tags either. data.aws_security_group sends its tags with the same code."
}

moto_lacks = { "step 3" = "Its DescribeSubnets answers 500 to the filter availabilityZoneId." }
