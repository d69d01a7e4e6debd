resource "aws_ecs_service" "example" {
  name                  = "web"
  cluster               = "example-cluster"
  task_definition       = "example-task:1"
  launch_type           = "FARGATE"
  desired_count         = 2
  wait_for_steady_state = true

  network_configuration {
    subnets         = ["subnet-aaaa", "subnet-bbbb"]
    security_groups = ["sg-aaaa"]
  }

  deployment_circuit_breaker {
    enable   = true
    rollback = true
  }
}
