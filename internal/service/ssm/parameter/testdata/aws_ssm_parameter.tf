resource "aws_ssm_parameter" "test" {
  name            = "/${var.name}/setting"
  type            = "String"
  value           = "one1"
  description     = "First"
  allowed_pattern = "^[a-z]+[0-9]+x?$"
  tags            = { changed = "one", dropped = "soon" }
}

resource "aws_ssm_parameter" "test" {
  name        = "/${var.name}/setting"
  type        = "SecureString"
  value       = "two2"
  description = "Second"
  key_id      = "alias/aws/ssm"
  tier        = "Advanced"
  tags        = { changed = "two", added = "new" }
}

resource "aws_ssm_parameter" "test" {
  name             = "/${var.name}/setting"
  type             = "SecureString"
  value_wo         = "three3"
  value_wo_version = 1
}

resource "aws_ssm_parameter" "test" {
  name           = var.name
  type           = "StringList"
  insecure_value = "four,4"
  data_type      = "text"
  tier           = "Intelligent-Tiering"
  overwrite      = true
  tags           = { added = "late" }
}
