import {
  to = aws_route53_record.example
  identity = {
    zone_id = "Z4KAPRWWNC7JR"
    name    = "www.example.com"
    type    = "A"
  }
}
