resource "aws_ecs_service" "scaled" {
  name            = "${var.name}-action"
  cluster         = var.cluster
  task_definition = var.task_definition
}

locals {
  service = "service/${split("/", var.cluster)[1]}/${aws_ecs_service.scaled.name}"
}

resource "aws_appautoscaling_target" "scaled" {
  service_namespace  = "ecs"
  resource_id        = local.service
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 2
}

resource "aws_appautoscaling_scheduled_action" "test" {
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.scaled.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  name               = var.name
  schedule           = "cron(0 8 * * ? *)"
  start_time         = "2090-01-01T02:00:00+02:00"
  end_time           = "2091-01-01T00:00:00Z"

  scalable_target_action {
    min_capacity = 0
    max_capacity = 2
  }
}

resource "aws_appautoscaling_scheduled_action" "test" {
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.scaled.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  name               = var.name
  schedule           = "cron(0 9 * * ? *)"
  timezone           = "Europe/Paris"
  end_time           = "2091-01-01T00:00:00Z"

  scalable_target_action {
    max_capacity = 1
  }
}
