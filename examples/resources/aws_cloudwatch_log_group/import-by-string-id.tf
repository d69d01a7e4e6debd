import {
  to = aws_cloudwatch_log_group.example
  id = "/ecs/web"
}
