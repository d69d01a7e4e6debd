resource "aws_cloudwatch_log_group" "found" {
  name              = var.name
  retention_in_days = 7
  tags              = { team = "web" }
}

data "aws_cloudwatch_log_group" "test" {
  name = aws_cloudwatch_log_group.found.name
}
