list "aws_iam_policy" "example" {
  provider = aws
}
