data "aws_ecs_cluster" "example" {
  cluster_name = "example-cluster"
}
