terraform import aws_cloudwatch_log_stream.example /ecs/web:audit
