read = ["ec2:DescribeVpcAttribute", "ec2:DescribeVpcs"]

optional = { "ec2:DescribeRouteTables" = "main_route_table_id is empty." }
