resource "aws_security_group" "example" {
  name        = "web"
  description = "Tasks of the web service"
  vpc_id      = "vpc-aaaa"
}
