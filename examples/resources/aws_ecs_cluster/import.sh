terraform import aws_ecs_cluster.example shop
