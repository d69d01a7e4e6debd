data "aws_vpc" "known" {
  id = var.vpc_id
}

data "aws_vpc" "test" {
  id = var.vpc_id
}

data "aws_vpc" "test" {
  cidr_block      = "10.0.0.0/16"
  default         = false
  state           = "available"
  dhcp_options_id = data.aws_vpc.known.dhcp_options_id

  filter {
    name   = "vpc-id"
    values = [var.vpc_id]
  }
}
