locals {
  task_containers = jsonencode([{
    name         = "web"
    image        = "registry.example.com/web:1"
    portMappings = [{ containerPort = 8080 }]
    environment  = [{ name = "COLOUR", value = "green" }, { name = "MODE", value = "live" }]
    healthCheck  = { command = ["CMD", "true"] }
  }])
}

resource "aws_ecs_task_definition" "test" {
  family                   = "${var.name}-task"
  container_definitions    = local.task_containers
  cpu                      = "256"
  memory                   = "512"
  network_mode             = "awsvpc"
  requires_compatibilities = ["FARGATE"]
  tags                     = { changed = "one", dropped = "soon" }

  ephemeral_storage {
    size_in_gib = 30
  }

  runtime_platform {
    cpu_architecture        = "ARM64"
    operating_system_family = "LINUX"
  }
}

resource "aws_ecs_task_definition" "test" {
  family                   = "${var.name}-task"
  container_definitions    = local.task_containers
  cpu                      = "256"
  memory                   = "512"
  network_mode             = "awsvpc"
  requires_compatibilities = ["FARGATE"]
  tags                     = { changed = "two", added = "new" }

  ephemeral_storage {
    size_in_gib = 30
  }

  runtime_platform {
    cpu_architecture        = "ARM64"
    operating_system_family = "LINUX"
  }
}

resource "aws_ecs_task_definition" "test" {
  family                 = "${var.name}-task"
  memory                 = "1024"
  network_mode           = "host"
  ipc_mode               = "task"
  pid_mode               = "task"
  enable_fault_injection = true
  execution_role_arn     = "arn:aws:iam::123456789012:role/execution"
  task_role_arn          = "arn:aws:iam::123456789012:role/task"

  # In host mode, stock plans a replacement on its own state unless hostPort is written out.
  container_definitions = jsonencode([{
    name         = "web"
    image        = "registry.example.com/web:1"
    portMappings = [{ containerPort = 8080, hostPort = 8080 }]
  }])

  placement_constraints {
    type       = "memberOf"
    expression = "attribute:ecs.os-type == linux"
  }

  proxy_configuration {
    type           = "APPMESH"
    container_name = "web"
    properties     = { AppPorts = "8080" }
  }

  volume {
    name      = "host"
    host_path = "/var/data"
  }

  volume {
    name                = "disk"
    configure_at_launch = true
  }

  volume {
    name = "docker"

    docker_volume_configuration {
      scope         = "shared"
      autoprovision = true
      driver        = "local"
      driver_opts   = { type = "tmpfs" }
      labels        = { team = "web" }
    }
  }

  volume {
    name = "efs"

    efs_volume_configuration {
      file_system_id          = "fs-1"
      root_directory          = "/"
      transit_encryption      = "ENABLED"
      transit_encryption_port = 2999

      authorization_config {
        access_point_id = "fsap-1"
        iam             = "ENABLED"
      }
    }
  }

  volume {
    name = "fsx"

    fsx_windows_file_server_volume_configuration {
      file_system_id = "fs-2"
      root_directory = "share"

      authorization_config {
        credentials_parameter = "arn:aws:ssm:us-east-1:123456789012:parameter/fsx"
        domain                = "example.com"
      }
    }
  }

  volume {
    name = "files"

    s3files_volume_configuration {
      file_system_arn         = "arn:aws:s3files:us-east-1:123456789012:file-system/fs-3"
      access_point_arn        = "arn:aws:s3files:us-east-1:123456789012:file-system/fs-3/access-point/fsap-3"
      root_directory          = "/"
      transit_encryption_port = 3049
    }
  }
}
