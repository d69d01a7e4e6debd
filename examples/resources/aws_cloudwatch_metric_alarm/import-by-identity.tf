import {
  to = aws_cloudwatch_metric_alarm.example
  identity = {
    alarm_name = "web-cpu"
  }
}
