import {
  to = aws_vpc_security_group_ingress_rule.example
  identity = {
    id = "sgr-0123456789abcdef0"
  }
}
