# What a service's folder holds besides examples/demo, whose files these join.

resource "aws_ecr_repository" "this" {
  name = var.name
}

resource "aws_ssm_parameter" "setting" {
  count = 3
  name  = "/${var.name}/setting-${count.index}"
  type  = "SecureString"
  value = "value-${count.index}"
}

resource "aws_secretsmanager_secret" "this" {
  name = var.name
}

resource "aws_cloudwatch_metric_alarm" "load" {
  for_each            = toset(["CPUUtilization", "MemoryUtilization"])
  alarm_name          = "${var.name}-${each.key}"
  namespace           = "AWS/ECS"
  metric_name         = each.key
  dimensions          = { ClusterName = aws_ecs_cluster.this.name, ServiceName = aws_ecs_service.this.name }
  statistic           = "Average"
  period              = 60
  evaluation_periods  = 3
  comparison_operator = "GreaterThanThreshold"
  threshold           = 80
}

data "aws_route53_zone" "public" {
  name = "example.com"
}

resource "aws_route53_record" "this" {
  zone_id = data.aws_route53_zone.public.zone_id
  name    = var.name
  type    = "A"

  alias {
    name                   = aws_lb.this.dns_name
    zone_id                = aws_lb.this.zone_id
    evaluate_target_health = true
  }
}

resource "aws_service_discovery_private_dns_namespace" "this" {
  name = "${var.name}.internal"
  vpc  = data.aws_subnet.first.vpc_id
}

resource "aws_service_discovery_service" "this" {
  name = var.name

  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.this.id

    dns_records {
      type = "A"
      ttl  = 10
    }
  }
}
