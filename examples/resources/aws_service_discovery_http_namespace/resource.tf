resource "aws_service_discovery_http_namespace" "example" {
  name        = "example"
  description = "Service Connect for the example cluster"
}
