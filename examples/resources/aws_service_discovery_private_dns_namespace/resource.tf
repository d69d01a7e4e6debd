resource "aws_service_discovery_private_dns_namespace" "example" {
  name = "example.internal"
  vpc  = "vpc-aaaa"
}
