import {
  to = aws_appautoscaling_policy.example
  identity = {
    service_namespace  = "ecs"
    resource_id        = "service/example-cluster/web"
    scalable_dimension = "ecs:service:DesiredCount"
    name               = "cpu"
  }
}
