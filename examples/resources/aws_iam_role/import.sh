terraform import aws_iam_role.example shop-task
