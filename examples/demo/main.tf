# All four resources: a service with TLS between its tasks, and a load balancer
# that writes access logs. `make demo` applies this against the fake AWS.

terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  default_tags {
    tags = { Stack = "demo" }
  }
}

data "aws_caller_identity" "current" {}
data "aws_partition" "current" {}
data "aws_region" "current" {}

locals {
  partition = data.aws_partition.current.partition
  account   = data.aws_caller_identity.current.account_id
  authority = "arn:${local.partition}:acm-pca:${data.aws_region.current.region}:${local.account}:certificate-authority/${var.certificate_authority_id}"
}

resource "aws_s3_bucket_policy" "logs" {
  bucket = var.bucket
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "logdelivery.elasticloadbalancing.amazonaws.com" }
      Action    = "s3:PutObject"
      Resource  = "arn:${local.partition}:s3:::${var.bucket}/web/AWSLogs/${local.account}/*"
    }]
  })
}

resource "aws_lb" "web" {
  name            = "web"
  subnets         = var.subnet_ids
  security_groups = var.security_group_ids

  access_logs {
    enabled = true
    bucket  = aws_s3_bucket_policy.logs.bucket # the policy has to be there first
    prefix  = "web"
  }
}

resource "aws_iam_role_policy" "issue_certificates" {
  name = "issue-certificates"
  role = var.role
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["acm-pca:DescribeCertificateAuthority", "acm-pca:GetCertificate", "acm-pca:IssueCertificate"]
      Resource = local.authority
    }]
  })
}

resource "aws_ecs_service" "web" {
  name                  = "web"
  cluster               = var.cluster
  task_definition       = var.task_definition
  launch_type           = "FARGATE"
  desired_count         = 2
  wait_for_steady_state = true

  network_configuration {
    subnets         = var.subnet_ids
    security_groups = var.security_group_ids
  }

  service_connect_configuration {
    enabled = true

    service {
      port_name = "http"

      client_alias {
        port = 80
      }

      tls {
        role_arn = "arn:${local.partition}:iam::${local.account}:role/${aws_iam_role_policy.issue_certificates.role}"

        issuer_cert_authority {
          aws_pca_authority_arn = local.authority
        }
      }
    }
  }
}

output "load_balancer" {
  value = aws_lb.web.dns_name
}

output "service" {
  value = aws_ecs_service.web.arn
}
