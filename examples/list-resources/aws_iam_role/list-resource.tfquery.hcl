list "aws_iam_role" "example" {
  provider = aws
}
