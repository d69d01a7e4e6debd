import {
  to = aws_iam_role.example
  identity = {
    name = "shop-task"
  }
}
