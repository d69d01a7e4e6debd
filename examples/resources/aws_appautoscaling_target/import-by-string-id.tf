import {
  to = aws_appautoscaling_target.example
  id = "ecs/service/example-cluster/web/ecs:service:DesiredCount"
}
