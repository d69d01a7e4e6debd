import {
  to = aws_ssm_parameter.example
  id = "/example/log-level"
}
