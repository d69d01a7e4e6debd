resource "aws_ecs_service" "scaled" {
  name            = "${var.name}-target"
  cluster         = var.cluster
  task_definition = var.task_definition
}

locals {
  service = "service/${split("/", var.cluster)[1]}/${aws_ecs_service.scaled.name}"
}

resource "aws_appautoscaling_target" "test" {
  service_namespace  = "ecs"
  resource_id        = local.service
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 2
  tags               = { changed = "one", dropped = "soon" }
}

resource "aws_appautoscaling_target" "test" {
  service_namespace  = "ecs"
  resource_id        = local.service
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 4
  tags               = { changed = "two", added = "new" }

  suspended_state {
    dynamic_scaling_in_suspended = true
  }
}
