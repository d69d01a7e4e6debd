resource "aws_lb_target_group" "a" {
  name        = "${var.name}-a"
  port        = 80
  protocol    = "HTTP"
  vpc_id      = var.vpc_id
  target_type = "ip"
}

resource "aws_lb_target_group_attachment" "test" {
  target_group_arn = aws_lb_target_group.a.arn
  target_id        = "10.0.0.10"
  port             = 8080
}

resource "aws_lb_target_group_attachment" "test" {
  target_group_arn = aws_lb_target_group.a.arn
  target_id        = "10.0.0.11"
}

resource "aws_lb_target_group_attachment" "test" {
  target_group_arn  = aws_lb_target_group.a.arn
  target_id         = "192.168.0.1"
  availability_zone = "all"
}

resource "aws_lb_target_group" "quic" {
  name        = "${var.name}-quic"
  port        = 443
  protocol    = "QUIC"
  vpc_id      = var.vpc_id
  target_type = "ip"
}

resource "aws_lb_target_group_attachment" "test" {
  target_group_arn = aws_lb_target_group.quic.arn
  target_id        = "10.0.0.12"
  quic_server_id   = "0x1a2b3c4d5e6f7a8b"
}
