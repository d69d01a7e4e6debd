terraform import aws_cloudwatch_log_group.example /ecs/web
