resource "aws_ecs_service" "scaled" {
  name            = "${var.name}-policy"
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

resource "aws_appautoscaling_policy" "test" {
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.scaled.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  name               = var.name

  step_scaling_policy_configuration {
    adjustment_type = "ChangeInCapacity"

    step_adjustment {
      metric_interval_upper_bound = "0"
      scaling_adjustment          = -1
    }
    step_adjustment {
      metric_interval_lower_bound = "0"
      scaling_adjustment          = 2
    }
  }
}

resource "aws_appautoscaling_policy" "test" {
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.scaled.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  name               = var.name
  policy_type        = "TargetTrackingScaling"

  target_tracking_scaling_policy_configuration {
    target_value      = 62.5
    scale_in_cooldown = 120

    customized_metric_specification {
      metrics {
        id          = "queued"
        return_data = false

        metric_stat {
          stat = "Sum"

          metric {
            namespace   = "AWS/SQS"
            metric_name = "ApproximateNumberOfMessagesVisible"

            dimensions {
              name  = "QueueName"
              value = "jobs"
            }
          }
        }
      }
      metrics {
        id         = "halved"
        expression = "queued / 2"
      }
    }
  }
}

resource "aws_appautoscaling_policy" "test" {
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.scaled.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  name               = var.name
  policy_type        = "PredictiveScaling"

  predictive_scaling_policy_configuration {
    metric_specification {
      target_value = "40"

      predefined_scaling_metric_specification {
        predefined_metric_type = "ECSServiceAverageCPUUtilization"
      }
      customized_load_metric_specification {
        metric_data_query {
          id = "load"

          metric_stat {
            stat = "Sum"

            metric {
              namespace   = "AWS/SQS"
              metric_name = "NumberOfMessagesSent"

              dimension {
                name  = "QueueName"
                value = "jobs"
              }
            }
          }
        }
      }
    }
  }
}
