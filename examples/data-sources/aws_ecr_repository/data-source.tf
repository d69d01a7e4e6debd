data "aws_ecr_repository" "example" {
  name = "example"
}
