terraform import aws_appautoscaling_policy.example ecs/service/example-cluster/web/ecs:service:DesiredCount/cpu
