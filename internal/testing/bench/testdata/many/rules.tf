# AWS allows a group 60 inbound rules by default, so four groups share the 200.
variable "vpc_id" { type = string }

resource "aws_security_group" "this" {
  count  = 4
  name   = "many-${count.index}"
  vpc_id = var.vpc_id
}

resource "aws_security_group_rule" "port" {
  count             = 200
  security_group_id = aws_security_group.this[count.index % 4].id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 1000 + count.index
  to_port           = 1000 + count.index
  cidr_blocks       = ["10.0.0.0/16"]
}
