data "aws_security_groups" "example" {
  filter {
    name   = "vpc-id"
    values = ["vpc-aaaa"]
  }
}
