data "aws_service_discovery_http_namespace" "example" {
  name = "example"
}
