resource "aws_ecr_repository" "found" {
  name = var.name
  tags = { team = "web" }
}

data "aws_ecr_repository" "test" {
  name = aws_ecr_repository.found.name
}

data "aws_ecr_repository" "test" {
  name        = "amazonlinux"
  registry_id = "137112412989"
}
