import {
  to = aws_lb_listener_rule.example
  identity = {
    arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener-rule/app/web/0123456789abcdef/0123456789abcdef/0123456789abcdef"
  }
}
