resource "aws_lb" "it" {
  name     = var.name
  internal = true
  subnets  = var.subnet_ids
  tags     = { test = var.name }
}

resource "aws_lb" "network" {
  name               = "${var.name}-net"
  load_balancer_type = "network"
  internal           = true
  subnets            = var.subnet_ids
}

resource "aws_lb_target_group" "tcp" {
  name     = "${var.name}-tcp"
  port     = 80
  protocol = "TCP"
  vpc_id   = var.vpc_id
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
      on_unauthenticated_request          = "allow"
      scope                               = "openid profile"
      session_cookie_name                 = "customer"
      session_timeout                     = 7200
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

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = 443
  protocol          = "HTTPS"
  certificate_arn   = "arn:aws:acm:us-east-1:123456789012:certificate/default"

  routing_http_request_x_amzn_mtls_clientcert_header_name               = "X-Clientcert"
  routing_http_request_x_amzn_mtls_clientcert_issuer_header_name        = "X-Clientcert-Issuer"
  routing_http_request_x_amzn_mtls_clientcert_leaf_header_name          = "X-Clientcert-Leaf"
  routing_http_request_x_amzn_mtls_clientcert_serial_number_header_name = "X-Clientcert-Serial-Number"
  routing_http_request_x_amzn_mtls_clientcert_subject_header_name       = "X-Clientcert-Subject"
  routing_http_request_x_amzn_mtls_clientcert_validity_header_name      = "X-Clientcert-Validity"
  routing_http_request_x_amzn_tls_cipher_suite_header_name              = "X-Tls-Cipher-Suite"
  routing_http_request_x_amzn_tls_version_header_name                   = "X-Tls-Version"

  default_action {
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
  default_action {
    type  = "redirect"
    order = 20

    redirect {
      host        = "staff.example.com"
      path        = "/home"
      query       = "from=lb"
      status_code = "HTTP_302"
    }
  }
  mutual_authentication {
    mode                             = "verify"
    trust_store_arn                  = "arn:aws:elasticloadbalancing:us-east-1:123456789012:truststore/staff/one"
    advertise_trust_store_ca_names   = "on"
    ignore_client_certificate_expiry = true
  }
}

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.it.arn
  port              = 443
  protocol          = "HTTPS"
  certificate_arn   = "arn:aws:acm:us-east-1:123456789012:certificate/default"

  routing_http_response_access_control_allow_credentials_header_value = "true"
  routing_http_response_access_control_allow_headers_header_value     = "X-Stage"
  routing_http_response_access_control_allow_methods_header_value     = "GET"
  routing_http_response_access_control_allow_origin_header_value      = "https://example.com"
  routing_http_response_access_control_expose_headers_header_value    = "X-Trace"
  routing_http_response_access_control_max_age_header_value           = "600"
  routing_http_response_content_security_policy_header_value          = "default-src 'self'"
  routing_http_response_strict_transport_security_header_value        = "max-age=31536000"
  routing_http_response_x_content_type_options_header_value           = "nosniff"

  default_action {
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
  default_action {
    type = "fixed-response"

    fixed_response {
      content_type = "text/plain"
      message_body = "Welcome"
      status_code  = "200"
    }
  }
}

resource "aws_lb_listener" "test" {
  load_balancer_arn        = aws_lb.network.arn
  port                     = 80
  protocol                 = "TCP"
  tcp_idle_timeout_seconds = 600

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.tcp.arn
  }
}

resource "aws_lb_listener" "test" {
  load_balancer_arn = aws_lb.network.arn
  port              = 443
  protocol          = "TLS"
  certificate_arn   = "arn:aws:acm:us-east-1:123456789012:certificate/default"
  alpn_policy       = "HTTP2Preferred"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.tcp.arn
  }
}
