resource "aws_security_group" "tagged" {
  name   = "${var.name}-tagged"
  vpc_id = var.vpc_id
  tags   = { test = var.name }
}

data "aws_security_group" "test" {
  id = var.security_group_ids[0]
}

data "aws_security_group" "test" {
  name   = "two"
  vpc_id = var.vpc_id
}

data "aws_security_group" "test" {
  tags = aws_security_group.tagged.tags

  filter {
    name   = "vpc-id"
    values = [var.vpc_id]
  }
}
