resource "aws_security_group" "it" {
  name   = var.name
  vpc_id = var.vpc_id
  tags   = { Name = var.name }
}

data "aws_security_groups" "test" {
  tags = { Name = aws_security_group.it.tags.Name }
}

data "aws_security_groups" "test" {
  filter {
    name   = "group-id"
    values = [aws_security_group.it.id]
  }
}
