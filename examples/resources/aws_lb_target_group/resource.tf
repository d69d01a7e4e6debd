resource "aws_lb_target_group" "example" {
  name        = "web"
  port        = 8080
  protocol    = "HTTP"
  target_type = "ip"
  vpc_id      = "vpc-aaaa"

  health_check {
    path = "/health"
  }
}
