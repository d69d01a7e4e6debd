data "aws_security_group" "test" {
  id = var.security_group_ids[0]
}

data "aws_security_group" "test" {
  name   = "two"
  vpc_id = var.vpc_id
}
