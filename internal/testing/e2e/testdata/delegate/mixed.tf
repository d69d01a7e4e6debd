# A service with Service Connect TLS behind a load balancer, and all that it
# stands on. The syntax is what stock 5.37.0 and 6.46.0 have in common.

provider "aws" {
  region              = "us-east-1"
  allowed_account_ids = ["123456789012"]

  default_tags {
    tags = { Stack = "mixed" }
  }
}

variable "step" {
  description = "1 leaves the certificate authority out, 2 names it, and 3 changes the image."
  type        = number
}

resource "aws_vpc" "main" {
  cidr_block = "10.30.0.0/16"
}

resource "aws_subnet" "zone" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  availability_zone = "us-east-1${["a", "b"][count.index]}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

resource "aws_security_group" "web" {
  name   = "mixed-web"
  vpc_id = aws_vpc.main.id
}

resource "aws_eip" "nat" {
  domain = "vpc"
}

resource "aws_nat_gateway" "main" {
  allocation_id = aws_eip.nat.id
  subnet_id     = aws_subnet.zone[0].id
}

resource "aws_kms_key" "mesh" {
  deletion_window_in_days = 7
}

resource "aws_acmpca_certificate_authority" "mesh" {
  type       = "ROOT"
  usage_mode = "SHORT_LIVED_CERTIFICATE"

  certificate_authority_configuration {
    key_algorithm     = "RSA_2048"
    signing_algorithm = "SHA256WITHRSA"

    subject {
      common_name = "mesh.example.com"
    }
  }
}

resource "aws_service_discovery_http_namespace" "mesh" {
  name = "mixed"
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["ecs.amazonaws.com"]
    }
  }
}

resource "aws_iam_role" "mesh" {
  name               = "mixed-mesh"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}

data "aws_iam_policy_document" "mesh" {
  statement {
    actions   = ["acm-pca:IssueCertificate", "kms:Decrypt"]
    resources = [aws_acmpca_certificate_authority.mesh.arn, aws_kms_key.mesh.arn]
  }
}

resource "aws_iam_role_policy" "mesh" {
  name   = "mesh"
  role   = aws_iam_role.mesh.name
  policy = data.aws_iam_policy_document.mesh.json
}

resource "aws_ecs_cluster" "main" {
  name = "mixed"
}

resource "aws_ecs_task_definition" "web" {
  family       = "mixed-web"
  network_mode = "awsvpc"
  container_definitions = jsonencode([{
    name         = "web"
    image        = "registry.example.com/web:${var.step < 3 ? 1 : 2}"
    memory       = 512
    essential    = true
    portMappings = [{ name = "http", containerPort = 8080, hostPort = 8080, protocol = "tcp", appProtocol = "http" }]
  }])
}

resource "aws_lb" "web" {
  name            = "mixed"
  subnets         = aws_subnet.zone[*].id
  security_groups = [aws_security_group.web.id]
}

# Known only at apply, as when a module defaults a missing authority to "".
resource "terraform_data" "authority" {
  input = var.step == 1 ? substr(aws_acmpca_certificate_authority.mesh.arn, 0, 0) : aws_acmpca_certificate_authority.mesh.arn
}

resource "aws_ecs_service" "web" {
  name            = "web"
  cluster         = aws_ecs_cluster.main.arn
  task_definition = aws_ecs_task_definition.web.arn

  network_configuration {
    subnets         = aws_subnet.zone[*].id
    security_groups = [aws_security_group.web.id]
  }

  service_connect_configuration {
    enabled   = true
    namespace = aws_service_discovery_http_namespace.mesh.arn

    service {
      port_name = "http"

      client_alias {
        port = 80
      }

      tls {
        kms_key  = aws_kms_key.mesh.arn
        role_arn = aws_iam_role.mesh.arn

        issuer_cert_authority {
          aws_pca_authority_arn = terraform_data.authority.output
        }
      }
    }
  }
}
