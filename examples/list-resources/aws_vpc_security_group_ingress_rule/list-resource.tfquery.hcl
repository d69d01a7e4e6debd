list "aws_vpc_security_group_ingress_rule" "example" {
  provider = aws
}
