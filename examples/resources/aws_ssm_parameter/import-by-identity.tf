import {
  to = aws_ssm_parameter.example
  identity = {
    name = "/example/log-level"
  }
}
