resource "aws_ecs_service" "shop" {
  name                  = local.name
  cluster               = aws_ecs_cluster.shop.arn
  task_definition       = aws_ecs_task_definition.shop.arn
  launch_type           = "FARGATE"
  desired_count         = 2
  wait_for_steady_state = true

  deployment_circuit_breaker {
    enable   = true
    rollback = true
  }

  network_configuration {
    subnets = var.subnet_ids
  }

  lifecycle {
    action_trigger {
      events  = [before_create, before_update]
      actions = [action.aws_ecs_run_task.migrate]
    }
  }
}
