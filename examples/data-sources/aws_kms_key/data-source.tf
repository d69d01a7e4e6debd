data "aws_kms_key" "example" {
  key_id = "alias/aws/ssm"
}
