resource "aws_iam_policy" "it" {
  name        = var.name
  path        = "/team/"
  description = "Lists buckets."
  policy      = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }] })
  tags        = { team = "shop" }
}

data "aws_iam_policy" "test" {
  arn = aws_iam_policy.it.arn
}

data "aws_iam_policy" "test" {
  name        = aws_iam_policy.it.name
  path_prefix = "/team/"
}

data "aws_iam_policy" "test" {
  name = "AmazonECSTaskExecutionRolePolicy"
}
