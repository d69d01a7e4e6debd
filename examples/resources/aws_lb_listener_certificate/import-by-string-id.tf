import {
  to = aws_lb_listener_certificate.example
  id = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/web/0123456789abcdef/0123456789abcdef_arn:aws:acm:us-east-1:123456789012:certificate/shop"
}
