data "aws_route53_zone" "zone" {
  name = "example.com"
}

resource "aws_route53_record" "test" {
  zone_id = data.aws_route53_zone.zone.zone_id
  name    = "${var.name}.example.com"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.1", "192.0.2.2"]
}

resource "aws_route53_record" "test" {
  zone_id = data.aws_route53_zone.zone.zone_id
  name    = "${var.name}.example.com"
  type    = "CNAME"
  ttl     = 0
  records = ["web.example.net"]
}

resource "aws_route53_record" "test" {
  zone_id = data.aws_route53_zone.zone.zone_id
  name    = "${var.name}.example.com"
  type    = "A"

  alias {
    name                   = "Web-1.us-east-1.elb.amazonaws.com."
    zone_id                = "Z35SXDOTRQ7X7K"
    evaluate_target_health = true
  }
}

resource "aws_route53_record" "test" {
  zone_id         = data.aws_route53_zone.zone.zone_id
  name            = "${var.name}.example.com"
  type            = "A"
  ttl             = 60
  records         = ["192.0.2.1"]
  set_identifier  = "one"
  health_check_id = "checked"

  weighted_routing_policy {
    weight = 10
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "two"

  failover_routing_policy {
    type = "PRIMARY"
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "one"

  latency_routing_policy {
    region = "us-east-2"
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "two"

  geolocation_routing_policy {
    country     = "US"
    subdivision = "WA"
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "two"

  geolocation_routing_policy {
    continent = "EU"
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "one"

  geoproximity_routing_policy {
    aws_region = "us-east-2"
    bias       = -10
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "one"

  geoproximity_routing_policy {
    local_zone_group = "us-west-2-den-1"
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "one"

  geoproximity_routing_policy {
    coordinates {
      latitude  = "49.22"
      longitude = "-74.01"
    }
  }
}

resource "aws_route53_record" "test" {
  zone_id        = data.aws_route53_zone.zone.zone_id
  name           = "${var.name}.example.com"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "two"

  cidr_routing_policy {
    collection_id = "c1d2c011-ec71-on"
    location_name = "office"
  }
}

resource "aws_route53_record" "test" {
  zone_id                          = data.aws_route53_zone.zone.zone_id
  name                             = "${var.name}.example.com"
  type                             = "A"
  ttl                              = 60
  records                          = ["192.0.2.1"]
  set_identifier                   = "one"
  multivalue_answer_routing_policy = true
}

resource "aws_route53_record" "test" {
  zone_id         = data.aws_route53_zone.zone.zone_id
  name            = "*.${var.name}.Example.com."
  type            = "TXT"
  ttl             = 60
  records         = ["v=spf1 -all", "first\"\"second"]
  allow_overwrite = true
}
