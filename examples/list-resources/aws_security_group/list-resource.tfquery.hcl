list "aws_security_group" "example" {
  provider = aws

  config {
    filter {
      name   = "group-name"
      values = ["web*"]
    }
  }
}
