resource "aws_lb_target_group" "test" {
  name                 = var.name
  port                 = 80
  protocol             = "HTTP"
  vpc_id               = var.vpc_id
  deregistration_delay = 0
  slow_start           = 30
  tags                 = { changed = "one", dropped = "soon" }

  health_check {
    path    = "/health"
    matcher = "200-299"
  }

  stickiness {
    type = "lb_cookie"
  }
}

resource "aws_lb_target_group" "test" {
  name                              = var.name
  port                              = 80
  protocol                          = "HTTP"
  vpc_id                            = var.vpc_id
  load_balancing_algorithm_type     = "weighted_random"
  load_balancing_anomaly_mitigation = "on"
  load_balancing_cross_zone_enabled = "false"
  tags                              = { changed = "two", added = "new" }

  health_check {
    interval            = 10
    enabled             = true
    timeout             = 8
    healthy_threshold   = 4
    unhealthy_threshold = 6
    port                = "8080"
    protocol            = "HTTPS"
  }

  stickiness {
    type            = "app_cookie"
    cookie_name     = "session"
    cookie_duration = 60
    enabled         = true
  }

  target_group_health {
    dns_failover {
      minimum_healthy_targets_count      = "2"
      minimum_healthy_targets_percentage = "60"
    }
    unhealthy_state_routing {
      minimum_healthy_targets_count      = 2
      minimum_healthy_targets_percentage = "50"
    }
  }
}

resource "aws_lb_target_group" "test" {
  name     = var.name
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_target_group" "test" {
  name             = var.name
  port             = 80
  protocol         = "HTTP"
  vpc_id           = var.vpc_id
  protocol_version = "GRPC"
  ip_address_type  = "ipv4"

  health_check {
    matcher = "0-5"
  }
}

resource "aws_lb_target_group" "test" {
  name                               = var.name
  target_type                        = "lambda"
  vpc_id                             = var.vpc_id
  lambda_multi_value_headers_enabled = true

  health_check {
    interval = 40
    enabled  = false
  }
}

resource "aws_lb_target_group" "test" {
  name     = var.name
  port     = 6081
  protocol = "GENEVE"
  vpc_id   = var.vpc_id
  tags     = { added = "after the create" }

  target_failover {
    on_deregistration = "rebalance"
    on_unhealthy      = "rebalance"
  }
}

resource "aws_lb_target_group" "test" {
  name_prefix            = "tfacc-"
  port                   = 80
  protocol               = "TCP"
  target_type            = "ip"
  vpc_id                 = var.vpc_id
  connection_termination = true
  preserve_client_ip     = true
  proxy_protocol_v2      = true

  health_check {
    protocol = "TCP"
  }

  stickiness {
    type = "source_ip"
  }

  target_health_state {
    enable_unhealthy_connection_termination = false
    unhealthy_draining_interval             = 60
  }
}

resource "aws_lb_target_group" "test" {
  name                = var.name
  port                = 80
  protocol            = "HTTP"
  vpc_id              = var.vpc_id
  target_control_port = 3000
}
