import {
  to = aws_s3_bucket_policy.example
  id = "example-bucket"
}
