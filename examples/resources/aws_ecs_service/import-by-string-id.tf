import {
  to = aws_ecs_service.example
  id = "example-cluster/web"
}
