list "aws_lb_target_group_attachment" "example" {
  provider = aws

  config {
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/0123456789abcdef"
  }
}
