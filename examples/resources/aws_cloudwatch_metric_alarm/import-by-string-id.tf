import {
  to = aws_cloudwatch_metric_alarm.example
  id = "web-cpu"
}
