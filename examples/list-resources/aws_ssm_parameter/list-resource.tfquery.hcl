list "aws_ssm_parameter" "example" {
  provider = aws
}
