terraform import aws_lb_target_group_attachment.example arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/0123456789abcdef,10.0.0.10,8080
