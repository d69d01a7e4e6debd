# The four resources among others that they need, and that need them.

# Tags calls go to the fake or to moto by their ARN. The bucket has none: moto drops those of a create.
locals {
  tags = { Stack = "mixed" }
}

resource "aws_vpc" "this" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "this" {
  count             = 2
  vpc_id            = aws_vpc.this.id
  cidr_block        = "10.1.${count.index}.0/24"
  availability_zone = ["us-east-1a", "us-east-1b"][count.index]
}

resource "aws_security_group" "this" {
  vpc_id = aws_vpc.this.id
}

resource "aws_s3_bucket" "this" {
  bucket = "mixed"
}

resource "aws_s3_bucket_policy" "this" {
  bucket = aws_s3_bucket.this.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "delivery.logs.amazonaws.com" }
      Action    = "s3:PutObject"
      Resource  = "${aws_s3_bucket.this.arn}/*"
    }]
  })
}

resource "aws_iam_role" "this" {
  name = "mixed"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "this" {
  name = "mixed"
  role = aws_iam_role.this.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "${aws_s3_bucket.this.arn}/*" }]
  })
}

resource "aws_lb" "this" {
  name               = "mixed"
  tags               = local.tags
  load_balancer_type = "network"
  subnets            = aws_subnet.this[*].id
  security_groups    = [aws_security_group.this.id]

  access_logs {
    enabled = true
    bucket  = aws_s3_bucket_policy.this.bucket
  }
}

resource "aws_lb_target_group" "this" {
  name        = "mixed"
  tags        = local.tags
  vpc_id      = aws_vpc.this.id
  target_type = "ip"
  protocol    = "TCP"
  port        = 8080
}

resource "aws_lb_listener" "this" {
  load_balancer_arn = aws_lb.this.arn
  protocol          = "TCP"
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.this.arn
  }
}

resource "aws_ecs_cluster" "this" {
  name = "mixed"
  tags = local.tags
}

resource "aws_ecs_task_definition" "this" {
  family        = "mixed"
  network_mode  = "awsvpc"
  task_role_arn = aws_iam_role.this.arn
  container_definitions = jsonencode([{
    name         = "web"
    image        = "registry.example.com/web"
    memory       = 512
    portMappings = [{ containerPort = 8080 }]
  }])
}

resource "aws_ecs_service" "this" {
  name                  = "mixed"
  tags                  = local.tags
  cluster               = aws_ecs_cluster.this.arn
  task_definition       = aws_ecs_task_definition.this.arn
  desired_count         = 1
  wait_for_steady_state = true

  network_configuration {
    subnets         = aws_subnet.this[*].id
    security_groups = [aws_security_group.this.id]
  }

  load_balancer {
    target_group_arn = aws_lb_target_group.this.arn
    container_name   = "web"
    container_port   = 8080
  }
}
