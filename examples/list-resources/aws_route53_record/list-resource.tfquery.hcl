list "aws_route53_record" "example" {
  provider = aws

  config {
    zone_id = "Z4KAPRWWNC7JR"
  }
}
