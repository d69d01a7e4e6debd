list "aws_lb" "example" {
  provider = aws
}
