import {
  to = aws_security_group_rule.example
  id = "sg-aaaa_ingress_tcp_443_443_10.0.0.0/16_10.1.0.0/16"
}
