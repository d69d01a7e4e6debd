# No step runs a task, so that a real account needs no instance and no image.

resource "aws_ecs_service" "test" {
  name                  = var.name
  cluster               = var.cluster
  task_definition       = var.task_definition
  desired_count         = 0
  wait_for_steady_state = true
  force_new_deployment  = true
  triggers              = { build = "1" }
  tags                  = { changed = "one", dropped = "soon" }

  deployment_circuit_breaker {
    enable   = true
    rollback = true
  }
}

resource "aws_ecs_service" "test" {
  name                       = var.name
  cluster                    = var.cluster
  task_definition            = var.task_definition
  desired_count              = 0
  deployment_maximum_percent = 150
  wait_for_steady_state      = true
  force_new_deployment       = true
  triggers                   = { build = "2" }
  tags                       = { changed = "two", added = "new" }

  deployment_circuit_breaker {
    enable   = true
    rollback = false
  }

  placement_constraints {
    type = "distinctInstance"
  }
}

resource "aws_ecs_service" "test" {
  name            = var.name
  cluster         = var.cluster
  task_definition = var.task_definition
}
