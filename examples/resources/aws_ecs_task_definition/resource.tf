resource "aws_ecs_task_definition" "example" {
  family                   = "shop"
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = 256
  memory                   = 512

  container_definitions = jsonencode([{
    name         = "web"
    image        = "registry.example.com/shop:1"
    portMappings = [{ containerPort = 8080 }]
    environment  = [{ name = "MODE", value = "live" }]
  }])
}
