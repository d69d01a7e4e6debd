list "aws_ecs_task_definition" "example" {
  provider = aws
}
