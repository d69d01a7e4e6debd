import {
  to = aws_ecs_task_definition.example
  identity = {
    family   = "shop"
    revision = 1
  }
}
