resource "aws_cloudwatch_log_group" "example" {
  name              = "/ecs/web"
  retention_in_days = 30
}
