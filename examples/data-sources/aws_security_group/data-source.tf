data "aws_security_group" "example" {
  name   = "default"
  vpc_id = "vpc-aaaa"
}
