data "aws_ssm_parameter" "example" {
  name = "/example/log-level"
}
