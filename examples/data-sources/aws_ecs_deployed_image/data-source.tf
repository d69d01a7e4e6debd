data "aws_ecs_deployed_image" "example" {
  cluster   = "example-cluster"
  service   = "shop"
  container = "web"
  default   = "registry.example.com/shop:1"
}
