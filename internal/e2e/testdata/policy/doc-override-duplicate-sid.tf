data "aws_iam_policy_document" "this" {
  override_policy_documents = [jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Sid = "Guard", Effect = "Deny", Action = "s3:DeleteBucket", Resource = "*" },
      { Sid = "Guard", Effect = "Deny", Action = "s3:DeleteObject", Resource = "*" },
    ]
  })]
}

output "json" {
  value = data.aws_iam_policy_document.this.minified_json
}
