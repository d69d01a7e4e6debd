list "aws_s3_bucket_policy" "example" {
  provider = aws
}
