data "aws_vpc" "test" {
  id = var.vpc_id
}
