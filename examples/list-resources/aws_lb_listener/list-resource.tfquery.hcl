list "aws_lb_listener" "example" {
  provider = aws

  config {
    load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/web/0123456789abcdef"
  }
}
