data "aws_route53_zone" "other" {
  name         = "example.com"
  private_zone = true
}

data "aws_route53_zone" "test" {
  name   = "example.com."
  vpc_id = var.vpc_id
}

data "aws_route53_zone" "test" {
  name = "Example.com"
}

data "aws_route53_zone" "test" {
  name         = "example.com"
  private_zone = true
}

data "aws_route53_zone" "test" {
  zone_id = data.aws_route53_zone.other.zone_id
}
