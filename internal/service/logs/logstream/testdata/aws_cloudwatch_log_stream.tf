resource "aws_cloudwatch_log_group" "parent" {
  name = var.name
}

resource "aws_cloudwatch_log_stream" "test" {
  name           = "audit"
  log_group_name = aws_cloudwatch_log_group.parent.name
}

resource "aws_cloudwatch_log_stream" "test" {
  name           = "web/[$LATEST] one"
  log_group_name = aws_cloudwatch_log_group.parent.name
}
