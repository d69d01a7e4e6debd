terraform import aws_appautoscaling_target.example ecs/service/example-cluster/web/ecs:service:DesiredCount
