import {
  to = aws_iam_policy.example
  id = "arn:aws:iam::123456789012:policy/send-orders"
}
