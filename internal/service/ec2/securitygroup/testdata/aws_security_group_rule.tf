resource "aws_security_group_rule" "test" {
  security_group_id = var.security_group_ids[0]
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 8443
  to_port           = 8443
  cidr_blocks       = ["10.1.0.0/16", "10.0.0.0/16"]
  ipv6_cidr_blocks  = ["2001:db8::/32"]
  description       = "web"
}

resource "aws_security_group_rule" "test" {
  security_group_id = var.security_group_ids[0]
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 8443
  to_port           = 8443
  cidr_blocks       = ["10.1.0.0/16", "10.0.0.0/16"]
  ipv6_cidr_blocks  = ["2001:db8::/32"]
}

resource "aws_security_group_rule" "test" {
  security_group_id        = var.security_group_ids[0]
  type                     = "egress"
  protocol                 = "all"
  from_port                = 0
  to_port                  = 0
  source_security_group_id = var.security_group_ids[1]
  description              = "to the other"
}

resource "aws_security_group_rule" "test" {
  security_group_id = var.security_group_ids[0]
  type              = "ingress"
  protocol          = "17"
  from_port         = 53
  to_port           = 54
  self              = true
}

resource "aws_security_group_rule" "test" {
  security_group_id = var.security_group_ids[0]
  type              = "egress"
  protocol          = "icmp"
  from_port         = -1
  to_port           = -1
  prefix_list_ids   = ["pl-63a5400a"]
}
