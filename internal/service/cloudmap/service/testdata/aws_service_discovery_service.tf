resource "aws_service_discovery_private_dns_namespace" "dns" {
  name = "${var.name}.internal"
  vpc  = var.vpc_id
}

resource "aws_service_discovery_http_namespace" "http" {
  name = var.name
}

resource "aws_service_discovery_service" "test" {
  name        = "web"
  description = "Web"
  tags        = { team = "web", tier = "one" }

  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.dns.id

    dns_records {
      type = "SRV"
      ttl  = 10
    }

    dns_records {
      type = "A"
      ttl  = 10
    }
  }

  health_check_custom_config {
    failure_threshold = 1
  }
}

resource "aws_service_discovery_service" "test" {
  name        = "web"
  description = "Site"
  tags        = { team = "api" }

  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.dns.id

    dns_records {
      type = "SRV"
      ttl  = 0
    }

    dns_records {
      type = "A"
      ttl  = 60
    }
  }

  health_check_custom_config {
    failure_threshold = 1
  }
}

resource "aws_service_discovery_service" "test" {
  name = "web"

  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.dns.id

    dns_records {
      type = "SRV"
      ttl  = 0
    }

    dns_records {
      type = "A"
      ttl  = 60
    }
  }

  health_check_custom_config {
    failure_threshold = 1
  }
}

resource "aws_service_discovery_service" "test" {
  name          = "web"
  force_destroy = true

  dns_config {
    namespace_id   = aws_service_discovery_private_dns_namespace.dns.id
    routing_policy = "WEIGHTED"

    dns_records {
      type = "AAAA"
      ttl  = 5
    }
  }
}

resource "aws_service_discovery_service" "test" {
  name         = "web"
  namespace_id = aws_service_discovery_private_dns_namespace.dns.id
  type         = "HTTP"
}

resource "aws_service_discovery_service" "test" {
  name         = "web"
  namespace_id = aws_service_discovery_http_namespace.http.id

  health_check_config {
    type              = "HTTPS"
    resource_path     = "/health"
    failure_threshold = 3
  }
}
