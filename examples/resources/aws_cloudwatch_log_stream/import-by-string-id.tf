import {
  to = aws_cloudwatch_log_stream.example
  id = "/ecs/web:audit"
}
