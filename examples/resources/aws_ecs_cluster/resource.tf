resource "aws_ecs_cluster" "example" {
  name = "shop"

  setting {
    name  = "containerInsights"
    value = "enhanced"
  }
}
