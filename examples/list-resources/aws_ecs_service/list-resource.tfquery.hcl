list "aws_ecs_service" "example" {
  provider = aws

  config {
    cluster = "example-cluster"
  }
}
