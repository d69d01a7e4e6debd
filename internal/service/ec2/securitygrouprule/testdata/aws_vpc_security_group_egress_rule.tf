resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id = var.security_group_ids[1]
  ip_protocol       = "-1"
  cidr_ipv6         = "2001:db8::/32"
}

resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id = var.security_group_ids[1]
  ip_protocol       = "udp"
  from_port         = 0
  to_port           = 53
  cidr_ipv6         = "2001:db8::/48"
  description       = "names"
}

resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id = var.security_group_ids[1]
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/16"
  tags              = { added = "new" }
}

resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id = var.security_group_ids[1]
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  prefix_list_id    = "pl-63a5400a"
}

resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id            = var.security_group_ids[1]
  ip_protocol                  = "tcp"
  from_port                    = 443
  to_port                      = 443
  referenced_security_group_id = var.security_group_ids[0]
}
