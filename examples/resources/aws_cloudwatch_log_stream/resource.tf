resource "aws_cloudwatch_log_stream" "example" {
  name           = "audit"
  log_group_name = aws_cloudwatch_log_group.example.name
}
