data "aws_subnet" "known" {
  id = var.subnet_ids[2]
}

data "aws_subnet" "test" {
  id = var.subnet_ids[0]
}

data "aws_subnet" "test" {
  vpc_id     = var.vpc_id
  cidr_block = "10.0.1.0/24"
}

data "aws_subnet" "test" {
  availability_zone    = data.aws_subnet.known.availability_zone
  availability_zone_id = data.aws_subnet.known.availability_zone_id
  default_for_az       = false
  state                = "available"

  filter {
    name   = "vpc-id"
    values = [var.vpc_id]
  }
}
