import {
  to = aws_iam_role_policy_attachment.example
  id = "shop-task/arn:aws:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy"
}
