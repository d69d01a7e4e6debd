resource "aws_lb_listener_certificate" "example" {
  listener_arn    = aws_lb_listener.example.arn
  certificate_arn = "arn:aws:acm:us-east-1:123456789012:certificate/shop"
}
