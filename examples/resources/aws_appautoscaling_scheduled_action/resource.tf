resource "aws_appautoscaling_scheduled_action" "example" {
  name               = "mornings"
  service_namespace  = aws_appautoscaling_target.example.service_namespace
  resource_id        = aws_appautoscaling_target.example.resource_id
  scalable_dimension = aws_appautoscaling_target.example.scalable_dimension
  schedule           = "cron(0 7 ? * MON-FRI *)"
  timezone           = "Europe/Paris"

  scalable_target_action {
    min_capacity = 4
  }
}
