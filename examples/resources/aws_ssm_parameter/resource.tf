resource "aws_ssm_parameter" "example" {
  name           = "/example/log-level"
  type           = "String"
  insecure_value = "info"
}
