resource "aws_lb" "it" {
  name     = var.name
  internal = true
  subnets  = var.subnet_ids
  tags     = { test = var.name }
}

resource "aws_lb_listener" "it" {
  load_balancer_arn = aws_lb.it.arn
  port              = 443
  certificate_arn   = "arn:aws:iam::123456789012:server-certificate/default" # Moto refuses an ACM certificate that it has not issued.

  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

resource "aws_lb_listener_certificate" "test" {
  listener_arn    = aws_lb_listener.it.arn
  certificate_arn = "arn:aws:acm:us-east-1:123456789012:certificate/one"
}

resource "aws_lb_listener_certificate" "test" {
  listener_arn    = aws_lb_listener.it.arn
  certificate_arn = "arn:aws:acm:us-east-1:123456789012:certificate/two"
}
