terraform import aws_ssm_parameter.example /example/log-level
