# Step 1 on stock 5.100.0, then step 2 on 6.11.0 with -refresh=false (Terraform 1.13), writes an all-null identity;
# every later plan fails with "Unexpected Identity Change". The states are in testdata/states.
# Right: a failed update never writes a null identity, and a null or partly null one is repaired by the next plan.

variable "bucket" { type = string }
variable "step" {
  type    = number
  default = 1
}

locals {
  valid = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "s3:*"
      Resource  = "arn:aws:s3:::${var.bucket}/*"
      Principal = { AWS = "arn:aws:iam::123456789012:root" }
    }]
  })
}

resource "aws_s3_bucket_policy" "owner" {
  bucket = var.bucket
  policy = var.step == 2 ? jsonencode({ invalid = true }) : local.valid
}
