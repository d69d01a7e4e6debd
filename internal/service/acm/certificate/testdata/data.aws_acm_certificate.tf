data "aws_acm_certificate" "test" {
  domain   = "example.com"
  statuses = ["ISSUED", "PENDING_VALIDATION"]
}

data "aws_acm_certificate" "test" {
  domain      = "example.com"
  key_types   = ["RSA_2048"]
  types       = ["AMAZON_ISSUED"]
  most_recent = true
}
