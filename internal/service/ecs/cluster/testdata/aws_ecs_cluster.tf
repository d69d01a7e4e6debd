resource "aws_ecs_cluster" "test" {
  name = "${var.name}-cluster"
  tags = { changed = "one", dropped = "soon" }

  setting {
    name  = "containerInsights"
    value = "enabled"
  }

  configuration {
    execute_command_configuration {
      logging = "NONE"
    }
  }
}

resource "aws_ecs_cluster" "test" {
  name = "${var.name}-cluster"
  tags = { changed = "two", added = "new" }

  setting {
    name  = "containerInsights"
    value = "disabled"
  }

  configuration {
    execute_command_configuration {
      logging = "OVERRIDE"

      log_configuration {
        cloud_watch_log_group_name     = "sessions"
        s3_bucket_name                 = var.bucket
        s3_key_prefix                  = "sessions"
        cloud_watch_encryption_enabled = true
        s3_bucket_encryption_enabled   = true
      }
    }
  }
}

resource "aws_ecs_cluster" "test" {
  name = "${var.name}-cluster"

  configuration {
    execute_command_configuration {
      kms_key_id = "arn:aws:kms:us-east-1:123456789012:key/sessions"
    }

    managed_storage_configuration {
      fargate_ephemeral_storage_kms_key_id = "arn:aws:kms:us-east-1:123456789012:key/scratch"
      kms_key_id                           = "arn:aws:kms:us-east-1:123456789012:key/volumes"
    }
  }

  service_connect_defaults {
    namespace = "arn:aws:servicediscovery:us-east-1:123456789012:namespace/ns-one"
  }
}

resource "aws_ecs_cluster" "test" {
  name = "${var.name}-cluster"
}
