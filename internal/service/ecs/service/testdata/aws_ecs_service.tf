# No step runs a task, so that a real account needs no instance and no image.

resource "aws_ecs_service" "test" {
  name                  = var.name
  cluster               = var.cluster
  task_definition       = var.task_definition
  desired_count         = 0
  wait_for_steady_state = true
  force_new_deployment  = true
  triggers              = { build = "1" }
  tags                  = { changed = "one", dropped = "soon" }

  deployment_circuit_breaker {
    enable   = true
    rollback = true
  }
}

resource "aws_ecs_service" "test" {
  name                       = var.name
  cluster                    = var.cluster
  task_definition            = var.task_definition
  desired_count              = 0
  deployment_maximum_percent = 150
  wait_for_steady_state      = true
  force_new_deployment       = true
  triggers                   = { build = "2" }
  tags                       = { changed = "two", added = "new" }

  deployment_circuit_breaker {
    enable   = true
    rollback = false
  }

  placement_constraints {
    type = "distinctInstance"
  }
}

resource "aws_ecs_service" "test" {
  name            = var.name
  cluster         = var.cluster
  task_definition = var.task_definition
}

resource "aws_ecs_service" "test" {
  name                               = "${var.name}-mesh"
  cluster                            = var.cluster
  task_definition                    = var.task_definition
  availability_zone_rebalancing      = "ENABLED"
  deployment_minimum_healthy_percent = 50
  enable_ecs_managed_tags            = true
  enable_execute_command             = true
  health_check_grace_period_seconds  = 45
  launch_type                        = "FARGATE"
  platform_version                   = "1.4.0"
  propagate_tags                     = "SERVICE"

  alarms {
    alarm_names = ["errors"]
    enable      = true
    rollback    = true
  }
  deployment_configuration {
    strategy             = "CANARY"
    bake_time_in_minutes = 7

    canary_configuration {
      canary_percent              = 12.5
      canary_bake_time_in_minutes = 3
    }
    lifecycle_hook {
      hook_target_arn  = "arn:aws:lambda:us-east-1:123456789012:function:check"
      role_arn         = "arn:aws:iam::123456789012:role/hook"
      lifecycle_stages = ["POST_SCALE_UP"]
      hook_details     = jsonencode({ suite = "smoke" })
    }
  }
  load_balancer {
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/blue/1"
    container_name   = "web"
    container_port   = 8080

    advanced_configuration {
      alternate_target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/green/2"
      production_listener_rule   = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener-rule/app/web/1/2/3"
      test_listener_rule         = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener-rule/app/web/1/2/4"
      role_arn                   = "arn:aws:iam::123456789012:role/traffic"
    }
  }
  network_configuration {
    subnets          = var.subnet_ids
    security_groups  = var.security_group_ids
    assign_public_ip = true
  }
  service_connect_configuration {
    enabled   = true
    namespace = "arn:aws:servicediscovery:us-east-1:123456789012:namespace/ns-one"

    access_log_configuration {
      format                   = "JSON"
      include_query_parameters = "ENABLED"
    }
    log_configuration {
      log_driver = "splunk"
      options    = { splunk-url = "https://logs.example.com" }

      secret_option {
        name       = "splunk-token"
        value_from = "arn:aws:ssm:us-east-1:123456789012:parameter/splunk"
      }
    }
    service {
      port_name             = "http"
      discovery_name        = "shop"
      ingress_port_override = 8081

      client_alias {
        dns_name = "shop.internal"
        port     = 80

        test_traffic_rules {
          header {
            name = "X-Stage"

            value {
              exact = "test"
            }
          }
        }
      }
      timeout {
        idle_timeout_seconds        = 90
        per_request_timeout_seconds = 20
      }
      tls {
        kms_key  = "arn:aws:kms:us-east-1:123456789012:key/mesh"
        role_arn = "arn:aws:iam::123456789012:role/mesh"

        issuer_cert_authority {
          aws_pca_authority_arn = "arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/mesh"
        }
      }
    }
  }
  volume_configuration {
    name = "data"

    managed_ebs_volume {
      role_arn                   = "arn:aws:iam::123456789012:role/volumes"
      encrypted                  = true
      file_system_type           = "ext4"
      iops                       = 4000
      kms_key_id                 = "arn:aws:kms:us-east-1:123456789012:key/volumes"
      size_in_gb                 = 20
      snapshot_id                = "snap-1"
      throughput                 = 250
      volume_initialization_rate = 200
      volume_type                = "gp3"

      tag_specifications {
        resource_type  = "volume"
        propagate_tags = "SERVICE"
        tags           = { team = "web" }
      }
    }
  }
  vpc_lattice_configurations {
    port_name        = "http"
    role_arn         = "arn:aws:iam::123456789012:role/lattice"
    target_group_arn = "arn:aws:vpc-lattice:us-east-1:123456789012:targetgroup/tg-1"
  }
}

resource "aws_ecs_service" "test" {
  name                 = "${var.name}-placed"
  cluster              = var.cluster
  task_definition      = var.task_definition
  force_new_deployment = true

  capacity_provider_strategy {
    capacity_provider = "FARGATE"
    base              = 1
    weight            = 3
  }
  deployment_configuration {
    strategy = "LINEAR"

    linear_configuration {
      step_percent              = 25
      step_bake_time_in_minutes = 2
    }
  }
  ordered_placement_strategy {
    type  = "binpack"
    field = "memory"
  }
  placement_constraints {
    type       = "memberOf"
    expression = "attribute:ecs.os-type == linux"
  }
  service_registries {
    registry_arn   = "arn:aws:servicediscovery:us-east-1:123456789012:service/srv-1"
    container_name = "web"
    container_port = 8080
  }
}

resource "aws_ecs_service" "test" {
  name                               = "${var.name}-daemon"
  cluster                            = var.cluster
  task_definition                    = var.task_definition
  force_new_deployment               = true
  scheduling_strategy                = "DAEMON"
  deployment_minimum_healthy_percent = 25
  iam_role                           = var.role

  deployment_controller {
    type = "ECS"
  }
  load_balancer {
    elb_name       = "classic"
    container_name = "web"
    container_port = 9090
  }
  service_registries {
    registry_arn = "arn:aws:servicediscovery:us-east-1:123456789012:service/srv-2"
    port         = 8080
  }
}
