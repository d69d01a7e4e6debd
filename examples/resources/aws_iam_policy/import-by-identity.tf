import {
  to = aws_iam_policy.example
  identity = {
    arn = "arn:aws:iam::123456789012:policy/send-orders"
  }
}
