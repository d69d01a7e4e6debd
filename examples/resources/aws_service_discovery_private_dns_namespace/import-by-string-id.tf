import {
  to = aws_service_discovery_private_dns_namespace.example
  id = "ns-1234567890abcdef:vpc-aaaa"
}
