data "aws_kms_key" "test" {
  key_id = "alias/aws/ssm"
}

data "aws_kms_key" "test" {
  key_id       = "alias/aws/secretsmanager"
  grant_tokens = ["token"]
}
