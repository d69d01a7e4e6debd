data "aws_vpc" "example" {
  id = "vpc-aaaa"
}
