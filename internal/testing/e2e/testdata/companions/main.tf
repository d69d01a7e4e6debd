# One service with everything around it: each companion resource and data source at least once.
# It keeps to the arguments that hashicorp/aws 5.37.0 has.

variable "step" {
  description = "2 changes something in nearly every resource."
  type        = number
}

variable "subnet_ids" { type = list(string) }

locals {
  first       = var.step == 1
  tags        = local.first ? { Step = "1", Dropped = "soon" } : { Step = "2" }
  certificate = "arn:aws:acm:us-east-1:123456789012:certificate"
}

# The network

data "aws_subnet" "first" {
  id = var.subnet_ids[0]
}

data "aws_vpc" "main" {
  id = data.aws_subnet.first.vpc_id
}

data "aws_subnets" "all" {
  filter {
    name   = "vpc-id"
    values = [data.aws_vpc.main.id]
  }
}

resource "aws_security_group" "balancer" {
  name   = "companions-balancer"
  vpc_id = data.aws_vpc.main.id
  tags   = local.tags

  ingress {
    description      = local.first ? "HTTPS" : "HTTPS from anywhere"
    protocol         = "tcp"
    from_port        = 443
    to_port          = 443
    cidr_blocks      = ["0.0.0.0/0"]
    ipv6_cidr_blocks = ["::/0"]
  }

  ingress {
    protocol  = "6"
    from_port = 80
    to_port   = local.first ? 80 : 81
    self      = true
  }

  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = [data.aws_vpc.main.cidr_block]
  }
}

resource "aws_security_group" "tasks" {
  name        = "companions-tasks"
  description = "Tasks of the service"
  vpc_id      = data.aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "from_balancer" {
  security_group_id            = aws_security_group.tasks.id
  referenced_security_group_id = aws_security_group.balancer.id
  ip_protocol                  = "tcp"
  from_port                    = 8080
  to_port                      = local.first ? 8080 : 8081
  tags                         = local.tags
}

resource "aws_vpc_security_group_egress_rule" "anywhere" {
  security_group_id = aws_security_group.tasks.id
  ip_protocol       = "-1"
  cidr_ipv4         = local.first ? "0.0.0.0/0" : "10.0.0.0/8"
  description       = local.first ? "Everything" : null
}

# Permissions and logs

resource "aws_iam_role" "execution" {
  name                 = "companions-execution"
  path                 = "/service/"
  description          = "Step ${var.step}"
  max_session_duration = local.first ? 3600 : 7200
  permissions_boundary = local.first ? null : "arn:aws:iam::aws:policy/PowerUserAccess"
  tags                 = local.tags

  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = ["sts:AssumeRole"]
      Principal = { Service = local.first ? ["ecs-tasks.amazonaws.com"] : ["ecs-tasks.amazonaws.com", "ecs.amazonaws.com"] }
    }]
  })
}

resource "aws_iam_policy" "logs" {
  name        = "companions-logs"
  description = "Writes the logs of the service"
  tags        = local.tags

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = local.first ? ["logs:PutLogEvents"] : ["logs:PutLogEvents", "logs:CreateLogStream"]
      Resource = "${aws_cloudwatch_log_group.web.arn}:*"
    }]
  })
}

resource "aws_iam_role_policy_attachment" "logs" {
  role       = aws_iam_role.execution.name
  policy_arn = aws_iam_policy.logs.arn
}

resource "aws_iam_role_policy_attachment" "execution" {
  role       = aws_iam_role.execution.name
  policy_arn = "arn:aws:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy"
}

resource "aws_cloudwatch_log_group" "web" {
  name              = "/ecs/companions"
  retention_in_days = local.first ? 7 : 30
  kms_key_id        = local.first ? null : "arn:aws:kms:us-east-1:123456789012:key/logs"
  tags              = local.tags
}

# The load balancer

resource "aws_lb" "web" {
  name            = "companions"
  subnets         = data.aws_subnets.all.ids
  security_groups = [aws_security_group.balancer.id]
}

resource "aws_lb_target_group" "web" {
  name                 = "companions-web"
  vpc_id               = data.aws_vpc.main.id
  target_type          = "ip"
  protocol             = "HTTP"
  port                 = 8080
  deregistration_delay = local.first ? 30 : 5
  tags                 = local.tags

  health_check {
    path    = local.first ? "/" : "/health"
    matcher = "200-299"
  }

  stickiness {
    type    = "lb_cookie"
    enabled = !local.first
  }
}

resource "aws_lb_target_group" "static" {
  name        = "companions-static"
  vpc_id      = data.aws_vpc.main.id
  target_type = "ip"
  protocol    = "HTTP"
  port        = 80
}

resource "aws_lb_target_group" "tcp" {
  name               = "companions-tcp"
  vpc_id             = data.aws_vpc.main.id
  protocol           = "TCP"
  port               = 7070
  preserve_client_ip = local.first
}

resource "aws_lb_target_group" "function" {
  name                               = "companions-function"
  target_type                        = "lambda"
  lambda_multi_value_headers_enabled = !local.first
}

resource "aws_lb_target_group_attachment" "static" {
  target_group_arn = aws_lb_target_group.static.arn
  target_id        = "10.0.0.10"
  port             = local.first ? 80 : 8000
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.web.arn
  port              = 80

  default_action {
    type = "redirect"

    redirect {
      protocol    = "HTTPS"
      port        = "443"
      status_code = local.first ? "HTTP_302" : "HTTP_301"
    }
  }
}

resource "aws_lb_listener" "https" {
  load_balancer_arn = aws_lb.web.arn
  port              = 443
  protocol          = "HTTPS"
  certificate_arn   = "${local.certificate}/default"
  ssl_policy        = local.first ? null : "ELBSecurityPolicy-TLS13-1-2-2021-06"
  tags              = local.tags

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

resource "aws_lb_listener_certificate" "other" {
  listener_arn    = aws_lb_listener.https.arn
  certificate_arn = "${local.certificate}/other-${var.step}"
}

resource "aws_lb_listener_rule" "split" {
  listener_arn = aws_lb_listener.https.arn
  priority     = local.first ? 10 : 20
  tags         = local.tags

  condition {
    path_pattern {
      values = local.first ? ["/assets/*"] : ["/assets/*", "/images/*"]
    }
  }

  action {
    type = "forward"

    forward {
      target_group {
        arn    = aws_lb_target_group.web.arn
        weight = local.first ? 90 : 50
      }

      target_group {
        arn    = aws_lb_target_group.static.arn
        weight = local.first ? 10 : 50
      }

      stickiness {
        enabled  = true
        duration = 600
      }
    }
  }
}

resource "aws_lb_listener_rule" "admin" {
  listener_arn = aws_lb_listener.https.arn
  depends_on   = [aws_lb_listener_rule.split]

  condition {
    host_header {
      values = ["admin.example.com"]
    }
  }

  action {
    type = "authenticate-oidc"

    authenticate_oidc {
      issuer                 = "https://id.example.com"
      authorization_endpoint = "https://id.example.com/authorize"
      token_endpoint         = "https://id.example.com/token"
      user_info_endpoint     = "https://id.example.com/user"
      client_id              = "admin"
      client_secret          = "hush-${var.step}"

      authentication_request_extra_params = { prompt = "login" }
    }
  }

  action {
    type = "fixed-response"

    fixed_response {
      content_type = "text/plain"
      message_body = "Step ${var.step}"
      status_code  = "200"
    }
  }
}

# The service

resource "aws_ecs_cluster" "main" {
  name = "companions"
  tags = local.tags

  setting {
    name  = "containerInsights"
    value = local.first ? "disabled" : "enabled"
  }

  configuration {
    execute_command_configuration {
      logging = "OVERRIDE"

      log_configuration {
        cloud_watch_log_group_name = aws_cloudwatch_log_group.web.name
      }
    }
  }
}

resource "aws_ecs_cluster_capacity_providers" "main" {
  cluster_name       = aws_ecs_cluster.main.name
  capacity_providers = local.first ? ["FARGATE"] : ["FARGATE", "FARGATE_SPOT"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
    weight            = 1
  }
}

resource "aws_ecs_task_definition" "web" {
  family                   = "companions"
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = 256
  memory                   = 512
  execution_role_arn       = aws_iam_role.execution.arn
  tags                     = local.tags

  volume {
    name = "scratch"
  }

  container_definitions = jsonencode([{
    name         = "web"
    image        = "registry.example.com/web:${var.step}"
    portMappings = [{ containerPort = 8080 }]
    environment  = [{ name = "A", value = "1" }, { name = "B", value = "2" }]
    mountPoints  = [{ sourceVolume = "scratch", containerPath = "/tmp" }]
    healthCheck  = { command = ["CMD", "true"], interval = 30, retries = 3, timeout = 5 }
    logConfiguration = {
      logDriver = "awslogs"
      options   = { awslogs-group = aws_cloudwatch_log_group.web.name, awslogs-region = "us-east-1", awslogs-stream-prefix = "ecs" }
    }
  }])
}

resource "aws_ecs_service" "web" {
  name            = "companions"
  cluster         = aws_ecs_cluster.main.arn
  task_definition = aws_ecs_task_definition.web.arn
  launch_type     = "FARGATE"
  desired_count   = 2
  depends_on      = [aws_lb_listener.https]

  network_configuration {
    subnets         = var.subnet_ids
    security_groups = [aws_security_group.tasks.id]
  }

  load_balancer {
    target_group_arn = aws_lb_target_group.web.arn
    container_name   = "web"
    container_port   = 8080
  }
}

resource "aws_appautoscaling_target" "web" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/${aws_ecs_cluster.main.name}/${aws_ecs_service.web.name}"
  min_capacity       = 1
  max_capacity       = local.first ? 4 : 8
  tags               = local.tags
}

resource "aws_appautoscaling_policy" "cpu" {
  name               = "cpu"
  policy_type        = "TargetTrackingScaling"
  service_namespace  = aws_appautoscaling_target.web.service_namespace
  scalable_dimension = aws_appautoscaling_target.web.scalable_dimension
  resource_id        = aws_appautoscaling_target.web.resource_id

  target_tracking_scaling_policy_configuration {
    target_value = local.first ? 75 : 62.5

    predefined_metric_specification {
      predefined_metric_type = "ECSServiceAverageCPUUtilization"
    }
  }
}

resource "aws_appautoscaling_policy" "steps" {
  name               = "steps"
  service_namespace  = aws_appautoscaling_target.web.service_namespace
  scalable_dimension = aws_appautoscaling_target.web.scalable_dimension
  resource_id        = aws_appautoscaling_target.web.resource_id

  step_scaling_policy_configuration {
    adjustment_type = "ChangeInCapacity"
    cooldown        = 60

    step_adjustment {
      metric_interval_lower_bound = 0
      metric_interval_upper_bound = 10
      scaling_adjustment          = 1
    }

    step_adjustment {
      metric_interval_lower_bound = 10
      scaling_adjustment          = 1 + var.step
    }
  }
}

resource "aws_appautoscaling_scheduled_action" "night" {
  name               = "night"
  service_namespace  = aws_appautoscaling_target.web.service_namespace
  scalable_dimension = aws_appautoscaling_target.web.scalable_dimension
  resource_id        = aws_appautoscaling_target.web.resource_id
  schedule           = "cron(0 ${20 + var.step} * * ? *)"
  start_time         = "2040-01-01T00:00:00Z"

  scalable_target_action {
    min_capacity = 0
    max_capacity = 2
  }
}

# Look-ups of what is made above

data "aws_ecs_cluster" "main" {
  cluster_name = aws_ecs_cluster.main.name
}

data "aws_ecs_task_definition" "web" {
  task_definition = aws_ecs_task_definition.web.family
}

data "aws_iam_role" "execution" {
  name = aws_iam_role.execution.name
}

data "aws_security_group" "tasks" {
  name   = aws_security_group.tasks.name
  vpc_id = data.aws_vpc.main.id
}

data "aws_lb" "web" {
  name = aws_lb.web.name
}

data "aws_lb_listener" "https" {
  load_balancer_arn = aws_lb_listener.https.load_balancer_arn
  port              = 443
}

data "aws_lb_target_group" "web" {
  name = aws_lb_target_group.web.name
}
