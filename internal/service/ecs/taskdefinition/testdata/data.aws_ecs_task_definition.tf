data "aws_ecs_task_definition" "test" {
  task_definition = var.task_definition
}
