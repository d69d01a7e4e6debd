import {
  to = aws_ecs_cluster.example
  id = "shop"
}
