data "aws_availability_zones" "example" {
  state = "available"
}
