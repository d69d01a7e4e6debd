data "aws_ecs_task_definition" "example" {
  task_definition = "example-task:1"
}
