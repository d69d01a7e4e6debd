read  = ["logs:DescribeLogStreams"]
write = ["logs:CreateLogStream", "logs:DeleteLogStream"]
