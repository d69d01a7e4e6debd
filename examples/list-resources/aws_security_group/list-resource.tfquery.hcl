list "aws_security_group" "example" {
  provider = aws

  config {
    filter {
      name   = "vpc-id"
      values = ["vpc-aaaa"]
    }
  }
}
