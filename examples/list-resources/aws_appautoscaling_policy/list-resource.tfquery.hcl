list "aws_appautoscaling_policy" "example" {
  provider = aws

  config {
    service_namespace = "ecs"
  }
}
