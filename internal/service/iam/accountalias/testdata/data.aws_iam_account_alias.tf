data "aws_iam_account_alias" "test" {}
