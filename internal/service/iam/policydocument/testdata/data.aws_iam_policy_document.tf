data "aws_iam_policy_document" "test" {
  statement {
    actions   = ["s3:GetObject", "s3:PutObject"]
    resources = ["arn:aws:s3:::${var.bucket}/*"]
  }
}

data "aws_iam_policy_document" "test" {
  version                   = "2008-10-17"
  policy_id                 = "assets"
  source_policy_documents   = [jsonencode({ Statement = [{ Sid = "List", Effect = "Allow", Action = "s3:ListBucket", Resource = "*" }] })]
  override_policy_documents = [jsonencode({ Statement = [{ Sid = "Tag", Effect = "Deny", Action = "s3:PutObjectTagging", Resource = "*" }] })]

  statement {
    sid           = "OnlyReads"
    effect        = "Deny"
    not_actions   = ["s3:GetObject"]
    not_resources = ["arn:aws:s3:::${var.bucket}/uploads/*"]

    not_principals {
      type        = "AWS"
      identifiers = ["arn:aws:iam::123456789012:role/admin"]
    }
  }
  statement {
    actions   = ["s3:PutObject"]
    resources = ["arn:aws:s3:::${var.bucket}/logs/*"]

    principals {
      type        = "Service"
      identifiers = ["logging.s3.amazonaws.com"]
    }
    condition {
      test     = "StringEquals"
      variable = "aws:SourceAccount"
      values   = ["123456789012"]
    }
  }
}
