# Every account may read this repository of AWS's.
data "aws_ecr_image" "older" {
  registry_id     = "137112412989"
  repository_name = "amazonlinux"
  image_tag       = "2"
}

data "aws_ecr_image" "test" {
  registry_id     = "137112412989"
  repository_name = "amazonlinux"
  image_tag       = "latest"
}

data "aws_ecr_image" "test" {
  registry_id     = "137112412989"
  repository_name = "amazonlinux"
  image_digest    = data.aws_ecr_image.older.image_digest
}

data "aws_ecr_image" "test" {
  registry_id     = "137112412989"
  repository_name = "amazonlinux"
  most_recent     = true
}
