list "aws_cloudwatch_log_group" "example" {
  provider = aws
}
