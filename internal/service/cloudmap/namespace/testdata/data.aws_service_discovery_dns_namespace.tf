resource "aws_service_discovery_private_dns_namespace" "plain" {
  name = "${var.name}.internal"
  vpc  = var.vpc_id
}

resource "aws_service_discovery_private_dns_namespace" "tagged" {
  name        = "${var.name}.internalx"
  vpc         = var.vpc_id
  description = "Tagged"
  tags        = { team = "web" }
}

data "aws_service_discovery_dns_namespace" "test" {
  type = "DNS_PRIVATE"
  name = aws_service_discovery_private_dns_namespace.plain.name
}

data "aws_service_discovery_dns_namespace" "test" {
  type = "DNS_PRIVATE"
  name = aws_service_discovery_private_dns_namespace.tagged.name
}
