resource "aws_service_discovery_http_namespace" "test" {
  name        = var.name
  description = "Mesh"
  tags        = { team = "web", tier = "one" }
}

resource "aws_service_discovery_http_namespace" "test" {
  name        = var.name
  description = "Mesh"
  tags        = { team = "api" }
}

resource "aws_service_discovery_http_namespace" "test" {
  name = var.name
}
