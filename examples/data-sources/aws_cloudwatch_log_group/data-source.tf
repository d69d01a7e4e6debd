data "aws_cloudwatch_log_group" "example" {
  name = "/ecs/web"
}
