data "aws_iam_policy" "example" {
  name = "AmazonECSTaskExecutionRolePolicy"
}
