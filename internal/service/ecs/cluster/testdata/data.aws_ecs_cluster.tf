data "aws_ecs_cluster" "test" {
  cluster_name = var.cluster
}
