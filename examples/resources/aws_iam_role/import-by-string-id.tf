import {
  to = aws_iam_role.example
  id = "shop-task"
}
