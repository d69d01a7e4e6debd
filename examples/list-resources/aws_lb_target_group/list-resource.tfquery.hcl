list "aws_lb_target_group" "example" {
  provider = aws
}
