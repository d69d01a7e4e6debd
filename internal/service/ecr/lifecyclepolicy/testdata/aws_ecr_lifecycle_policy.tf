resource "aws_ecr_repository" "parent" {
  name = var.name
}

resource "aws_ecr_lifecycle_policy" "test" {
  repository = aws_ecr_repository.parent.name
  policy = jsonencode({ rules = [{
    rulePriority = 1
    description  = "Untagged images"
    selection    = { tagStatus = "untagged", countType = "sinceImagePushed", countUnit = "days", countNumber = 14 }
    action       = { type = "expire" }
  }] })
}

resource "aws_ecr_lifecycle_policy" "test" {
  repository = aws_ecr_repository.parent.name
  policy     = <<-POLICY
    {"rules": [
      {"rulePriority": 20, "selection": {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 500}, "action": {"type": "expire"}},
      {"rulePriority": 10, "selection": {"tagStatus": "tagged", "tagPrefixList": ["v", "release"], "countType": "imageCountMoreThan", "countNumber": 30}, "action": {"type": "expire"}}
    ]}
  POLICY
}
