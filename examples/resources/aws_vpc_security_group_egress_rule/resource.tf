resource "aws_vpc_security_group_egress_rule" "example" {
  security_group_id = aws_security_group.example.id
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.0.0/16"
}
