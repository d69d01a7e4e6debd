data "aws_iam_role" "test" {
  name = var.role
}
