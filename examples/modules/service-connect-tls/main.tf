# An ECS service that publishes one port through Service Connect, with TLS if `tls` is set.

terraform {
  required_version = ">= 1.3"

  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

resource "aws_ecs_service" "this" {
  name            = var.name
  cluster         = var.cluster
  task_definition = var.task_definition
  desired_count   = var.desired_count

  network_configuration {
    subnets         = var.subnet_ids
    security_groups = var.security_group_ids
  }

  service_connect_configuration {
    enabled   = true
    namespace = var.namespace

    service {
      port_name = var.port_name

      client_alias {
        port = var.client_port
      }

      dynamic "tls" {
        for_each = var.tls[*]

        content {
          kms_key  = tls.value.kms_key
          role_arn = tls.value.role_arn

          issuer_cert_authority {
            aws_pca_authority_arn = tls.value.issuer_cert_authority.aws_pca_authority_arn
          }
        }
      }
    }
  }
}

output "arn" {
  description = "ARN of the service."
  value       = aws_ecs_service.this.arn
}
