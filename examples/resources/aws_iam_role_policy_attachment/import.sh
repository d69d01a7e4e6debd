terraform import aws_iam_role_policy_attachment.example shop-task/arn:aws:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy
