resource "aws_appautoscaling_target" "example" {
  service_namespace  = "ecs"
  resource_id        = "service/example-cluster/${aws_ecs_service.example.name}"
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 2
  max_capacity       = 10
}
