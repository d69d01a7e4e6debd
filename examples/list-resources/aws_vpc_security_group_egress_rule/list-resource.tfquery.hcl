list "aws_vpc_security_group_egress_rule" "example" {
  provider = aws
}
