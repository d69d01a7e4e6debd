resource "aws_vpc_security_group_ingress_rule" "example" {
  security_group_id            = aws_security_group.example.id
  description                  = "From the load balancer"
  ip_protocol                  = "tcp"
  from_port                    = 8080
  to_port                      = 8080
  referenced_security_group_id = "sg-aaaa"
}
