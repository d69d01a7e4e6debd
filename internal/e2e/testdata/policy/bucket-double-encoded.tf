variable "bucket" {
  type = string
}

locals {
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Action    = "s3:GetObject"
        Resource  = "arn:aws:s3:::${var.bucket}/*"
        Principal = { AWS = "arn:aws:iam::111122223333:root" }
      },
    ]
  })
}

resource "aws_s3_bucket_policy" "this" {
  bucket = var.bucket
  policy = jsonencode(local.policy)
}
