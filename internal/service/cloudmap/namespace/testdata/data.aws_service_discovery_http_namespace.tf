resource "aws_service_discovery_http_namespace" "plain" {
  name = var.name
}

resource "aws_service_discovery_http_namespace" "tagged" {
  name        = "${var.name}x"
  description = "Tagged"
  tags        = { team = "web" }
}

data "aws_service_discovery_http_namespace" "test" {
  name = aws_service_discovery_http_namespace.plain.name
}

data "aws_service_discovery_http_namespace" "test" {
  name = aws_service_discovery_http_namespace.tagged.name
}
