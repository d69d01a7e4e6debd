resource "aws_ssm_parameter" "plain" {
  name  = var.name
  type  = "String"
  value = "plain"
}

resource "aws_ssm_parameter" "secure" {
  name  = "/${var.name}/secure"
  type  = "SecureString"
  value = "secure"
}

data "aws_ssm_parameter" "test" {
  name = aws_ssm_parameter.plain.name
}

data "aws_ssm_parameter" "test" {
  name = aws_ssm_parameter.secure.arn
}

data "aws_ssm_parameter" "test" {
  name            = "${aws_ssm_parameter.secure.name}:1"
  with_decryption = false
}
