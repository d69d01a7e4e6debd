data "aws_service_discovery_dns_namespace" "example" {
  name = "example.internal"
  type = "DNS_PRIVATE"
}
