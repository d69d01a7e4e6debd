list "aws_lb_listener_rule" "example" {
  provider = aws

  config {
    listener_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/web/0123456789abcdef/0123456789abcdef"
  }
}
