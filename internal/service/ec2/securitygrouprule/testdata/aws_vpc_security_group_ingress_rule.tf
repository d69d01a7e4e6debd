resource "aws_vpc_security_group_ingress_rule" "test" {
  security_group_id = var.security_group_ids[0]
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/16"
  description       = "web"
  tags              = { changed = "one", dropped = "soon" }
}

resource "aws_vpc_security_group_ingress_rule" "test" {
  security_group_id = var.security_group_ids[0]
  ip_protocol       = "-1"
  cidr_ipv4         = "10.1.0.0/16"
  tags              = { changed = "two", added = "new" }
}

resource "aws_vpc_security_group_ingress_rule" "test" {
  security_group_id            = var.security_group_ids[0]
  ip_protocol                  = "icmp"
  from_port                    = -1
  to_port                      = -1
  referenced_security_group_id = var.security_group_ids[1]
}

resource "aws_vpc_security_group_ingress_rule" "test" {
  security_group_id = var.security_group_ids[0]
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
  cidr_ipv6         = "2001:db8::/32"
}

resource "aws_vpc_security_group_ingress_rule" "test" {
  security_group_id = var.security_group_ids[0]
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
  prefix_list_id    = "pl-63a5400a"
}
