data "aws_ecs_deployed_image" "web" {
  cluster   = local.name
  service   = local.name
  container = "web"
  default   = "registry.example.com/shop:1"
}

resource "aws_ecs_task_definition" "shop" {
  family                   = local.name
  track_latest             = true
  skip_destroy             = true
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = 256
  memory                   = 512
  execution_role_arn       = aws_iam_role.execution.arn

  container_definitions = jsonencode([{
    name        = "web"
    image       = data.aws_ecs_deployed_image.web.image
    environment = [{ name = "LOG_LEVEL", value = var.log_level }]
    logConfiguration = {
      logDriver = "awslogs"
      options = {
        awslogs-group         = aws_cloudwatch_log_group.shop.name
        awslogs-region        = data.aws_region.current.region
        awslogs-stream-prefix = "ecs"
      }
    }
  }])

  depends_on = [aws_iam_role_policy.logs]
}
