data "aws_availability_zones" "test" {
  state = "available"
}

data "aws_availability_zones" "test" {
  all_availability_zones = true
  exclude_names          = ["us-east-1a"]
  exclude_zone_ids       = ["fake1-az2"]
}

data "aws_availability_zones" "test" {
  filter {
    name   = "zone-type"
    values = ["availability-zone"]
  }
}
