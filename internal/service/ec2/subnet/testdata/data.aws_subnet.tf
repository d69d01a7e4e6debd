data "aws_subnet" "test" {
  id = var.subnet_ids[0]
}

data "aws_subnet" "test" {
  vpc_id     = var.vpc_id
  cidr_block = "10.0.1.0/24"
}
