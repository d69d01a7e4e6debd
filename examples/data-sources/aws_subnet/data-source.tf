data "aws_subnet" "example" {
  id = "subnet-aaaa"
}
