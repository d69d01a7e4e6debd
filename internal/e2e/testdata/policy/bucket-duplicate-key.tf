variable "bucket" {
  type = string
}

resource "aws_s3_bucket_policy" "this" {
  bucket = var.bucket
  policy = <<-JSON
    {"Version": "2012-10-17", "Statement": [{
      "Effect": "Allow", "Principal": "*", "Action": "s3:GetObject",
      "Resource": "arn:aws:s3:::${var.bucket}/*",
      "Condition": {
        "StringEquals": {"aws:PrincipalOrgID": "o-example1234"},
        "StringEquals": {"s3:ExistingObjectTag/shared": "yes"}
      }
    }]}
  JSON
}
