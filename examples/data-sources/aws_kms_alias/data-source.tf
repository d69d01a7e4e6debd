data "aws_kms_alias" "example" {
  name = "alias/aws/ssm"
}
