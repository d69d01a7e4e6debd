import {
  to = aws_vpc_security_group_egress_rule.example
  id = "sgr-0123456789abcdef0"
}
