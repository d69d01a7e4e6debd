import {
  to = aws_service_discovery_http_namespace.example
  id = "ns-1234567890abcdef"
}
