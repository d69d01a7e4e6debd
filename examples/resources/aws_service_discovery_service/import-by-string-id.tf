import {
  to = aws_service_discovery_service.example
  id = "srv-1234567890abcdef"
}
