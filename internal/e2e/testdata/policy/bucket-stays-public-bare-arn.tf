variable "bucket" {
  type = string
}

variable "step" {
  type    = number
  default = 1
}

locals {
  first = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Action    = "s3:GetObject"
        Resource  = "arn:aws:s3:::${var.bucket}/*"
        Principal = "*"
      },
    ]
  })
  second = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Action    = "s3:GetObject"
        Resource  = "arn:aws:s3:::${var.bucket}/*"
        Principal = "arn:aws:iam::111122223333:root"
      },
    ]
  })
}

resource "aws_s3_bucket_policy" "this" {
  bucket = var.bucket
  policy = var.step == 2 ? local.second : local.first
}
