resource "aws_cloudwatch_log_group" "test" {
  name              = var.name
  retention_in_days = 7
  tags              = { changed = "one", dropped = "soon" }
}

resource "aws_cloudwatch_log_group" "test" {
  name       = var.name
  kms_key_id = "arn:aws:kms:us-east-1:123456789012:key/one"
  tags       = { changed = "two", added = "new" }
}

resource "aws_cloudwatch_log_group" "test" {
  name              = var.name
  retention_in_days = 30
}

resource "aws_cloudwatch_log_group" "test" {
  name                        = "${var.name}-archive"
  log_group_class             = "INFREQUENT_ACCESS"
  deletion_protection_enabled = false
}
