resource "aws_ecs_service" "deployed" {
  name            = "${var.name}-deployed"
  cluster         = var.cluster
  task_definition = var.task_definition
}

data "aws_ecs_deployed_image" "test" {
  cluster   = var.cluster
  service   = aws_ecs_service.deployed.name
  container = "web"
  default   = "registry.example.com/first"
}
