terraform import aws_iam_policy.example arn:aws:iam::123456789012:policy/send-orders
