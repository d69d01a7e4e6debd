resource "aws_iam_policy" "test" {
  name        = "${var.name}-policy"
  path        = "/tasks/"
  description = "Reads assets"
  policy      = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  tags        = { changed = "one", dropped = "soon" }
}

resource "aws_iam_policy" "test" {
  name        = "${var.name}-policy"
  path        = "/tasks/"
  description = "Reads assets"
  policy      = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:ListBucket"], Resource = "*" }] })
  tags        = { changed = "two", added = "new" }
}

resource "aws_iam_policy" "test" {
  name        = "${var.name}-policy"
  path        = "/tasks/"
  description = "Reads assets"
  policy      = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:ListBucket", Resource = "*" }] })

  delay_after_policy_creation_in_ms = 10
}
