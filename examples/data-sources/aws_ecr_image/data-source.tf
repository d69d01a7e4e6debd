data "aws_ecr_image" "example" {
  registry_id     = "137112412989"
  repository_name = "amazonlinux"
  image_tag       = "latest"
}
