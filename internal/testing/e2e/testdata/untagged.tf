# One untagged resource of each type that has tags. None refers to another, so a plan reaches them all.
locals {
  balancing = "arn:aws:elasticloadbalancing:us-east-1:123456789012"
  policy    = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  trust     = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs.amazonaws.com" } }] })
}

resource "aws_appautoscaling_target" "it" {
  service_namespace  = "ecs"
  resource_id        = "service/a/b"
  scalable_dimension = "ecs:service:DesiredCount"
  min_capacity       = 1
  max_capacity       = 2
}

resource "aws_cloudwatch_log_group" "it" {}

resource "aws_cloudwatch_metric_alarm" "it" {
  alarm_name          = "it"
  namespace           = "it"
  metric_name         = "it"
  statistic           = "Sum"
  period              = 60
  comparison_operator = "LessThanThreshold"
  evaluation_periods  = 1
}

resource "aws_ecr_repository" "it" { name = "it" }
resource "aws_ecs_cluster" "it" { name = "it" }

resource "aws_ecs_service" "it" {
  name            = "it"
  task_definition = "case"
}

resource "aws_ecs_task_definition" "it" {
  family                = "it"
  container_definitions = jsonencode([{ name = "it", image = "it", memory = 128 }])
}

resource "aws_iam_policy" "it" { policy = local.policy }
resource "aws_iam_role" "it" { assume_role_policy = local.trust }
resource "aws_lb" "it" { subnets = ["subnet-1", "subnet-2"] }

resource "aws_lb_listener" "it" {
  load_balancer_arn = "${local.balancing}:loadbalancer/app/it/1"
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = "${local.balancing}:targetgroup/it/1"
  }
}

resource "aws_lb_listener_rule" "it" {
  listener_arn = "${local.balancing}:listener/app/it/1/1"

  action {
    type             = "forward"
    target_group_arn = "${local.balancing}:targetgroup/it/1"
  }

  condition {
    path_pattern { values = ["/"] }
  }
}

resource "aws_lb_target_group" "it" { target_type = "lambda" }
resource "aws_secretsmanager_secret" "it" {}
resource "aws_security_group" "it" {}
resource "aws_service_discovery_http_namespace" "it" { name = "it" }

resource "aws_service_discovery_private_dns_namespace" "it" {
  name = "it"
  vpc  = "vpc-1"
}

resource "aws_service_discovery_service" "it" {
  name         = "it"
  namespace_id = "ns-1"
}

resource "aws_ssm_parameter" "it" {
  name  = "it"
  type  = "String"
  value = "it"
}

resource "aws_vpc_security_group_egress_rule" "it" {
  security_group_id = "sg-1"
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.0.0/8"
}

resource "aws_vpc_security_group_ingress_rule" "it" {
  security_group_id = "sg-1"
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.0.0/8"
}
