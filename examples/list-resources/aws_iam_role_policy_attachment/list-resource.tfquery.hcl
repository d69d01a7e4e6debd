list "aws_iam_role_policy_attachment" "example" {
  provider = aws
}
