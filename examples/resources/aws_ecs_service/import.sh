terraform import aws_ecs_service.example example-cluster/web
