resource "aws_service_discovery_private_dns_namespace" "test" {
  name        = "${var.name}.internal"
  vpc         = var.vpc_id
  description = "Inside"
  tags        = { team = "web", tier = "one" }
}

resource "aws_service_discovery_private_dns_namespace" "test" {
  name        = "${var.name}.internal"
  vpc         = var.vpc_id
  description = "Within"
  tags        = { team = "api" }
}

resource "aws_service_discovery_private_dns_namespace" "test" {
  name = "${var.name}.internal"
  vpc  = var.vpc_id
}
