import {
  to = aws_iam_role_policy_attachment.example
  identity = {
    role       = "shop-task"
    policy_arn = "arn:aws:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy"
  }
}
