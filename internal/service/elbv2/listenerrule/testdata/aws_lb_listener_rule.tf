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

resource "aws_lb_listener" "it" {
  load_balancer_arn = aws_lb.it.arn
  port              = 80

  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.it.arn
  tags         = { changed = "one", dropped = "soon" }

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.a.arn
  }

  condition {
    path_pattern {
      values = ["/api/*"]
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.it.arn
  priority     = 20
  tags         = { changed = "two", added = "new" }

  action {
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

  condition {
    host_header {
      values = ["example.com"]
    }
  }

  condition {
    http_header {
      http_header_name = "X-Stage"
      values           = ["test"]
    }
  }

  condition {
    http_request_method {
      values = ["GET"]
    }
  }

  condition {
    query_string {
      key   = "stage"
      value = "beta"
    }
  }

  condition {
    source_ip {
      values = ["10.0.0.0/8"]
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.it.arn

  action {
    type = "redirect"
    redirect {
      port        = "443"
      protocol    = "HTTPS"
      status_code = "HTTP_301"
    }
  }

  condition {
    path_pattern {
      regex_values = ["^/api/.*$"]
    }
  }

  transform {
    type = "url-rewrite"
    url_rewrite_config {
      rewrite {
        regex   = "^/api/(.*)$"
        replace = "/$1"
      }
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.it.arn

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.b.arn
  }

  condition {
    path_pattern {
      values = ["/api/*"]
    }
  }
}

resource "aws_lb_listener" "secure" {
  load_balancer_arn = aws_lb.it.arn
  port              = 443
  protocol          = "HTTPS"
  certificate_arn   = "arn:aws:acm:us-east-1:123456789012:certificate/default"

  default_action {
    type = "fixed-response"

    fixed_response {
      content_type = "text/plain"
      message_body = "Welcome"
      status_code  = "200"
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.secure.arn

  action {
    type  = "authenticate-cognito"
    order = 10

    authenticate_cognito {
      user_pool_arn                       = "arn:aws:cognito-idp:us-east-1:123456789012:userpool/us-east-1_staff"
      user_pool_client_id                 = "web"
      user_pool_domain                    = "staff"
      on_unauthenticated_request          = "deny"
      scope                               = "openid email"
      session_cookie_name                 = "staff"
      session_timeout                     = 3600
      authentication_request_extra_params = { display = "page" }
    }
  }
  action {
    type  = "redirect"
    order = 20

    redirect {
      host        = "staff.example.com"
      path        = "/home"
      query       = "from=lb"
      status_code = "HTTP_302"
    }
  }
  condition {
    host_header {
      regex_values = ["^staff[.].*$"]
    }
  }
  condition {
    http_header {
      http_header_name = "User-Agent"
      regex_values     = [".*Mobile.*"]
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.secure.arn

  action {
    type = "jwt-validation"

    jwt_validation {
      issuer        = "https://example.com"
      jwks_endpoint = "https://example.com/keys"

      additional_claim {
        format = "string-array"
        name   = "groups"
        values = ["staff", "admins"]
      }
    }
  }
  action {
    type = "fixed-response"

    fixed_response {
      content_type = "text/plain"
      message_body = "Welcome"
      status_code  = "200"
    }
  }
  condition {
    path_pattern {
      values = ["/api/*"]
    }
  }
}

resource "aws_lb_listener_rule" "test" {
  listener_arn = aws_lb_listener.secure.arn

  action {
    type = "authenticate-oidc"

    authenticate_oidc {
      authorization_endpoint              = "https://example.com/authorize"
      client_id                           = "web"
      client_secret                       = "not-a-real-secret"
      issuer                              = "https://example.com"
      token_endpoint                      = "https://example.com/token"
      user_info_endpoint                  = "https://example.com/user"
      on_unauthenticated_request          = "allow"
      scope                               = "openid profile"
      session_cookie_name                 = "customer"
      session_timeout                     = 7200
      authentication_request_extra_params = { prompt = "login" }
    }
  }
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.b.arn
  }
  condition {
    path_pattern {
      values = ["/account/*"]
    }
  }
  transform {
    type = "host-header-rewrite"

    host_header_rewrite_config {
      rewrite {
        regex   = "^www[.](.*)$"
        replace = "$1"
      }
    }
  }
}
