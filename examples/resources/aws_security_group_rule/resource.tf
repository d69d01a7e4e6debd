resource "aws_security_group_rule" "example" {
  security_group_id = "sg-aaaa"
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = ["10.0.0.0/16", "10.1.0.0/16"]
}
