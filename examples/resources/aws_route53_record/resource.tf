data "aws_route53_zone" "public" {
  name = "example.com"
}

resource "aws_route53_record" "example" {
  zone_id = data.aws_route53_zone.public.zone_id
  name    = "www.example.com"
  type    = "A"

  alias {
    name                   = aws_lb.example.dns_name
    zone_id                = aws_lb.example.zone_id
    evaluate_target_health = true
  }
}
