locals {
  require_tls = {
    Effect    = "Deny"
    Principal = "*"
    Resource  = "arn:aws:s3:::${var.bucket}/*"
    Condition = { Bool = { "aws:SecureTransport" = "false" } }
  }
}

resource "aws_s3_bucket_policy" "test" {
  bucket = var.bucket
  policy = jsonencode({ Version = "2012-10-17", Statement = [merge(local.require_tls, { Action = ["s3:GetObject"] })] })
}

resource "aws_s3_bucket_policy" "test" {
  bucket = var.bucket
  policy = jsonencode({ Version = "2012-10-17", Statement = [merge(local.require_tls, { Action = ["s3:GetObject", "s3:PutObject"] })] })
}
