data "aws_lb_listener" "example" {
  load_balancer_arn = data.aws_lb.example.arn
  port              = 443
}
