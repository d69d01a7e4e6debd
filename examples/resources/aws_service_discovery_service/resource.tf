resource "aws_service_discovery_service" "example" {
  name = "web"

  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.example.id

    dns_records {
      type = "A"
      ttl  = 10
    }
  }

  # ECS reports the health of its tasks.
  health_check_custom_config {}
}
