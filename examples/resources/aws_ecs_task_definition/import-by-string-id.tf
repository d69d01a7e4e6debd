import {
  to = aws_ecs_task_definition.example
  id = "arn:aws:ecs:us-east-1:123456789012:task-definition/shop:1"
}
