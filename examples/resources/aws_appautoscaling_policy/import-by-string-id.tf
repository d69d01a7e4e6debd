import {
  to = aws_appautoscaling_policy.example
  id = "ecs/service/example-cluster/web/ecs:service:DesiredCount/cpu"
}
