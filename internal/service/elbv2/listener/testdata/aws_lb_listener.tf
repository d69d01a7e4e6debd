resource "aws_lb" "it" {
  name     = var.name
  internal = true
  subnets  = var.subnet_ids
  tags     = { test = var.name }
}

resource "aws_lb_target_group" "a" {
  name     = "${var.name}-a"
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_target_group" "b" {
  name     = "${var.name}-b"
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = 80
  protocol          = "HTTP"
  tags              = { changed = "one", dropped = "soon" }

  routing_http_response_x_frame_options_header_value = "DENY"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.a.arn
  }
}

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = 8080
  tags              = { changed = "two", added = "new" }

  routing_http_response_server_enabled = false

  default_action {
    type = "forward"
    forward {
      target_group {
        arn    = aws_lb_target_group.a.arn
        weight = 0
      }
      target_group {
        arn = aws_lb_target_group.b.arn
      }
      stickiness {
        enabled  = true
        duration = 60
      }
    }
  }
}

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = 8080

  default_action {
    type = "redirect"
    redirect {
      port        = "443"
      protocol    = "HTTPS"
      status_code = "HTTP_301"
    }
  }
}

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = 443
  protocol          = "HTTPS"
  certificate_arn   = "arn:aws:acm:us-east-1:123456789012:certificate/default"
  ssl_policy        = "ELBSecurityPolicy-TLS13-1-2-2021-06"

  default_action {
    type = "authenticate-oidc"
    authenticate_oidc {
      authorization_endpoint              = "https://example.com/authorize"
      client_id                           = "web"
      client_secret                       = "not-a-real-secret"
      issuer                              = "https://example.com"
      token_endpoint                      = "https://example.com/token"
      user_info_endpoint                  = "https://example.com/user"
      authentication_request_extra_params = { prompt = "login" }
    }
  }

  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "200"
    }
  }

  mutual_authentication {
    mode = "passthrough"
  }
}
