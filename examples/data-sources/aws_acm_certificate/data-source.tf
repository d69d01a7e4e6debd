data "aws_acm_certificate" "example" {
  domain      = "example.com"
  most_recent = true
}
