action "aws_ecs_run_task" "migrate" {
  config {
    cluster         = aws_ecs_cluster.shop.arn
    task_definition = aws_ecs_task_definition.shop.arn
    launch_type     = "FARGATE"
    command         = ["bin/migrate", "--up"]
    timeout         = "10m"

    network_configuration {
      subnets = var.subnet_ids
    }
  }
}
