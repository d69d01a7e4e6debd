resource "aws_lb" "it" {
  name     = var.name
  internal = true
  subnets  = var.subnet_ids
  tags     = { test = var.name }
}

resource "aws_lb_target_group" "a" {
  name     = "${var.name}-a"
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "it" {
  load_balancer_arn = aws_lb.it.arn
  port              = 80
  tags              = { test = var.name }

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.a.arn
  }
}

data "aws_lb_listener" "test" {
  arn = aws_lb_listener.it.arn
}

data "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = aws_lb_listener.it.port
}
