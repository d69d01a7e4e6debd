read = ["ec2:DescribeVpcAttribute", "ec2:DescribeVpcs"]

optional = { "ec2:DescribeRouteTables" = "main_route_table_id is empty." }

unsent = { tags = "The fixtures' VPC has no tags. data.aws_security_group sends its tags with the same code." }

moto_lacks = { "step 2" = "Its filter dhcp-options-id does not match the id that it reports for a VPC." }
