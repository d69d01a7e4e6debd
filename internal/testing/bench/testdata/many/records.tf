variable "zone_id" { type = string }

resource "aws_route53_record" "host" {
  count   = 200
  zone_id = var.zone_id
  name    = "host-${count.index}"
  type    = "A"
  ttl     = 60
  records = ["192.0.2.${count.index}"]
}
