data "aws_subnets" "example" {
  filter {
    name   = "vpc-id"
    values = ["vpc-aaaa"]
  }
}
