resource "aws_lb_target_group" "a" {
  name     = "${var.name}-a"
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
  tags     = { test = var.name }
}

resource "aws_lb_target_group" "b" {
  name     = "${var.name}-b"
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

data "aws_lb_target_group" "test" {
  arn = aws_lb_target_group.a.arn
}

data "aws_lb_target_group" "test" {
  name = aws_lb_target_group.b.name
}

data "aws_lb_target_group" "test" {
  tags = aws_lb_target_group.a.tags
}
