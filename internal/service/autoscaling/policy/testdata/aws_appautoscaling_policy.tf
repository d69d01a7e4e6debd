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
    adjustment_type          = "PercentChangeInCapacity"
    cooldown                 = 45
    metric_aggregation_type  = "Maximum"
    min_adjustment_magnitude = 3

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
        label       = "Queued jobs"
        return_data = false

        metric_stat {
          stat = "Sum"
          unit = "Count"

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
        predefined_metric_type = "ALBRequestCountPerTarget"
        resource_label         = "app/web/778d41231b141a0f/targetgroup/web/943f017f100becff"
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

resource "aws_appautoscaling_policy" "test" {
  service_namespace  = "ecs"
  resource_id        = aws_appautoscaling_target.scaled.resource_id
  scalable_dimension = "ecs:service:DesiredCount"
  name               = var.name
  policy_type        = "TargetTrackingScaling"

  target_tracking_scaling_policy_configuration {
    target_value       = 1000
    scale_out_cooldown = 30
    disable_scale_in   = true

    predefined_metric_specification {
      predefined_metric_type = "ALBRequestCountPerTarget"
      resource_label         = "app/web/778d41231b141a0f/targetgroup/web/943f017f100becff"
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
    target_value = 70

    customized_metric_specification {
      namespace   = "Shop"
      metric_name = "WorkersBusy"
      statistic   = "Average"
      unit        = "Percent"

      dimensions {
        name  = "Pool"
        value = "web"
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
    mode                         = "ForecastAndScale"
    max_capacity_breach_behavior = "IncreaseMaxCapacity"
    max_capacity_buffer          = 10
    scheduling_buffer_time       = 600

    metric_specification {
      target_value = "50"

      customized_capacity_metric_specification {
        metric_data_query {
          id          = "raw_capacity"
          label       = "Workers"
          return_data = false

          metric_stat {
            stat = "Sum"
            unit = "Count"

            metric {
              namespace   = "Shop"
              metric_name = "Workers"

              dimension {
                name  = "Measure"
                value = "capacity"
              }
            }
          }
        }
        metric_data_query {
          id         = "capacity"
          expression = "raw_capacity / 2"
        }
      }
      customized_load_metric_specification {
        metric_data_query {
          id          = "raw_load"
          label       = "Orders"
          return_data = false

          metric_stat {
            stat = "Sum"
            unit = "Count"

            metric {
              namespace   = "Shop"
              metric_name = "Orders"

              dimension {
                name  = "Measure"
                value = "load"
              }
            }
          }
        }
        metric_data_query {
          id         = "load"
          expression = "raw_load / 2"
        }
      }
      customized_scaling_metric_specification {
        metric_data_query {
          id          = "raw_scaling"
          label       = "OrdersPerWorker"
          return_data = false

          metric_stat {
            stat = "Sum"
            unit = "Count"

            metric {
              namespace   = "Shop"
              metric_name = "OrdersPerWorker"

              dimension {
                name  = "Measure"
                value = "scaling"
              }
            }
          }
        }
        metric_data_query {
          id         = "scaling"
          expression = "raw_scaling / 2"
        }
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
      target_value = "500"

      predefined_metric_pair_specification {
        predefined_metric_type = "ALBRequestCount"
        resource_label         = "app/web/778d41231b141a0f/targetgroup/web/943f017f100becff"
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
      target_value = "60"

      predefined_load_metric_specification {
        predefined_metric_type = "TotalALBRequestCount"
        resource_label         = "app/web/778d41231b141a0f/targetgroup/web/943f017f100becff"
      }
      predefined_scaling_metric_specification {
        predefined_metric_type = "ECSServiceAverageCPUUtilization"
      }
    }
  }
}
