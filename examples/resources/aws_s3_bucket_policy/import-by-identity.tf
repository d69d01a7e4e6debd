import {
  to = aws_s3_bucket_policy.example
  identity = {
    bucket = "example-bucket"
  }
}
