list "aws_cloudwatch_metric_alarm" "example" {
  provider = aws
}
