resource "aws_ecr_repository" "test" {
  name                 = var.name
  image_tag_mutability = "IMMUTABLE"
  tags                 = { changed = "one", dropped = "soon" }

  image_scanning_configuration {
    scan_on_push = true
  }
}

resource "aws_ecr_repository" "test" {
  name                 = var.name
  image_tag_mutability = "IMMUTABLE_WITH_EXCLUSION"
  tags                 = { changed = "two", added = "new" }

  image_scanning_configuration {
    scan_on_push = false
  }

  image_tag_mutability_exclusion_filter {
    filter      = "latest*"
    filter_type = "WILDCARD"
  }
}

resource "aws_ecr_repository" "test" {
  name = var.name
}

resource "aws_ecr_repository" "test" {
  name         = "${var.name}/encrypted"
  force_delete = true

  encryption_configuration {
    encryption_type = "KMS"
    kms_key         = "arn:aws:kms:us-east-1:123456789012:key/one"
  }
}
