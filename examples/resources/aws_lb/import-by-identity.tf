import {
  to = aws_lb.example
  identity = {
    arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/web/0123456789abcdef"
  }
}
