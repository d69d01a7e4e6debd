data "aws_lb" "example" {
  name = "web"
}
