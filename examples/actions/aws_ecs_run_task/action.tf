action "aws_ecs_run_task" "example" {
  config {
    cluster         = "example-cluster"
    task_definition = "example-task:1"
    command         = ["bin/migrate", "--up"]
    environment     = { LOCK_TIMEOUT = "60" }
    timeout         = "10m"

    network_configuration {
      subnets         = ["subnet-aaaa", "subnet-bbbb"]
      security_groups = ["sg-aaaa"]
    }
  }
}
