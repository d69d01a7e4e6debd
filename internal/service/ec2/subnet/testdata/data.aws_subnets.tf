data "aws_subnets" "test" {
  filter {
    name   = "subnet-id"
    values = [var.subnet_ids[1]]
  }
}

data "aws_subnets" "test" {
  tags = { Name = var.name }
}
