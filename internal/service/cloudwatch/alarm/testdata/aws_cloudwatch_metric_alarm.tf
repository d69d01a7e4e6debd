resource "aws_cloudwatch_metric_alarm" "test" {
  alarm_name                = var.name
  alarm_description         = "The service is busy."
  metric_name               = "CPUUtilization"
  namespace                 = "AWS/ECS"
  dimensions                = { ClusterName = "shop", ServiceName = "web" }
  period                    = 60
  statistic                 = "Average"
  unit                      = "Percent"
  comparison_operator       = "GreaterThanThreshold"
  threshold                 = 80.5
  evaluation_periods        = 3
  datapoints_to_alarm       = 2
  treat_missing_data        = "notBreaching"
  actions_enabled           = false
  alarm_actions             = ["arn:aws:sns:us-east-1:123456789012:alarm"]
  ok_actions                = ["arn:aws:sns:us-east-1:123456789012:ok"]
  insufficient_data_actions = ["arn:aws:sns:us-east-1:123456789012:silent"]
  tags                      = { changed = "one", dropped = "soon" }
}

resource "aws_cloudwatch_metric_alarm" "test" {
  alarm_name                            = var.name
  metric_name                           = "TargetResponseTime"
  namespace                             = "AWS/ApplicationELB"
  period                                = 300
  extended_statistic                    = "p99.9"
  evaluate_low_sample_count_percentiles = "ignore"
  comparison_operator                   = "GreaterThanThreshold"
  threshold                             = 0
  evaluation_periods                    = 1
  tags                                  = { changed = "two", added = "new" }
}

resource "aws_cloudwatch_metric_alarm" "test" {
  alarm_name          = var.name
  comparison_operator = "GreaterThanOrEqualToThreshold"
  threshold           = 5
  evaluation_periods  = 2

  metric_query {
    id          = "rate"
    expression  = "100 * errors / requests"
    label       = "Error rate"
    period      = 60
    return_data = true
  }

  metric_query {
    id         = "errors"
    account_id = "111122223333"

    metric {
      metric_name = "HTTPCode_Target_5XX_Count"
      namespace   = "AWS/ApplicationELB"
      period      = 60
      stat        = "Sum"
      unit        = "Count"
      dimensions  = { LoadBalancer = "app/shop" }
    }
  }

  metric_query {
    id = "requests"

    metric {
      metric_name = "RequestCount"
      namespace   = "AWS/ApplicationELB"
      period      = 60
      stat        = "Sum"
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "test" {
  alarm_name          = var.name
  comparison_operator = "GreaterThanUpperThreshold"
  threshold_metric_id = "band"
  evaluation_periods  = 2

  metric_query {
    id          = "band"
    expression  = "ANOMALY_DETECTION_BAND(latency, 2)"
    return_data = true
  }

  metric_query {
    id          = "latency"
    return_data = true

    metric {
      metric_name = "TargetResponseTime"
      namespace   = "AWS/ApplicationELB"
      period      = 60
      stat        = "p90"
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "test" {
  alarm_name          = var.name
  evaluation_interval = 30

  evaluation_criteria {
    promql_criteria {
      query           = "up == 0"
      pending_period  = 120
      recovery_period = 60
    }
  }
}
