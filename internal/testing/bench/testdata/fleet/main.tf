variable "cluster" { type = string }
variable "task_definition" { type = string }
variable "subnet_ids" { type = list(string) }
variable "size" { type = number }
variable "step" { default = 1 }

resource "aws_lb" "web" {
  count   = var.size
  name    = "web-${count.index}"
  subnets = var.subnet_ids
  tags    = { Step = var.step }
}

resource "aws_ecs_service" "web" {
  count           = var.size
  name            = "web-${count.index}"
  cluster         = var.cluster
  task_definition = var.task_definition
  desired_count   = 1

  network_configuration {
    subnets = var.subnet_ids
  }
}
