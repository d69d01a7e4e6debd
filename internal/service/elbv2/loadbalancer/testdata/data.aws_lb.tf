resource "aws_lb" "it" {
  name     = var.name
  internal = true
  subnets  = var.subnet_ids
  tags     = { test = var.name }
}

data "aws_lb" "test" {
  arn = aws_lb.it.arn
}

data "aws_lb" "test" {
  name = aws_lb.it.name
}

data "aws_lb" "test" {
  tags = aws_lb.it.tags
}
