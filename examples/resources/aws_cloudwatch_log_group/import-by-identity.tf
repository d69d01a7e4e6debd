import {
  to = aws_cloudwatch_log_group.example
  identity = {
    name = "/ecs/web"
  }
}
