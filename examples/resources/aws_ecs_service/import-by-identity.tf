import {
  to = aws_ecs_service.example
  identity = {
    cluster = "example-cluster"
    name    = "web"
  }
}
