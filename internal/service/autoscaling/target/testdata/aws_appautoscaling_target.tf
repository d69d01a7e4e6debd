resource "aws_ecs_service" "scaled" {
  name            = "${var.name}-target"
  cluster         = var.cluster
  task_definition = var.task_definition
}

resource "aws_ecs_service" "tagged" {
  name            = "${var.name}-tagged"
  cluster         = var.cluster
  task_definition = var.task_definition
}

locals {
  tagged  = "service/${split("/", var.cluster)[1]}/${aws_ecs_service.tagged.name}"
  service = "service/${split("/", var.cluster)[1]}/${aws_ecs_service.scaled.name}"
}

resource "aws_appautoscaling_target" "test" {
  service_namespace  = "ecs"
  resource_id        = local.service
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 2
}

resource "aws_appautoscaling_target" "test" {
  service_namespace  = "ecs"
  resource_id        = local.service
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 4

  suspended_state {
    dynamic_scaling_in_suspended  = true
    dynamic_scaling_out_suspended = false
    scheduled_scaling_suspended   = true
  }
}

resource "aws_appautoscaling_target" "test" {
  service_namespace  = "ecs"
  resource_id        = local.tagged
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 2
  role_arn           = "arn:aws:iam::123456789012:role/aws-service-role/ecs.application-autoscaling.amazonaws.com/AWSServiceRoleForApplicationAutoScaling_ECSService"
  tags               = { changed = "one", dropped = "soon" }
}

resource "aws_appautoscaling_target" "test" {
  service_namespace  = "ecs"
  resource_id        = local.tagged
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 0
  max_capacity       = 2
  tags               = { changed = "two", added = "new" }
}
