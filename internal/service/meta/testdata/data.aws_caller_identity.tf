data "aws_caller_identity" "test" {}
