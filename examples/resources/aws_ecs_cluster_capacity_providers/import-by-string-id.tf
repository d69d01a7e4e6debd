import {
  to = aws_ecs_cluster_capacity_providers.example
  id = "shop"
}
