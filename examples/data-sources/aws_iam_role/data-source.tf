data "aws_iam_role" "example" {
  name = "example-role"
}
