variable "bucket" {
  type = string
}

variable "step" {
  type    = number
  default = 1
}

locals {
  accounts = [for i in range(500) : format("arn:aws:iam::%012d:root", i + 1)]
}

resource "aws_s3_bucket_policy" "this" {
  bucket = var.bucket
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Action    = "s3:GetObject"
        Resource  = "arn:aws:s3:::${var.bucket}/*"
        Principal = { AWS = var.step == 1 ? local.accounts : reverse(local.accounts) }
      },
    ]
  })
}
