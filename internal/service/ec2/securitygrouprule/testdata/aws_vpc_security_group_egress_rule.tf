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
