variable "number" { type = number }

data "aws_iam_policy_document" "this" {
  statement {
    actions   = ["s3:GetObject", "s3:PutObject"]
    resources = ["arn:aws:s3:::case/${var.number}/*"]
  }
}

resource "aws_iam_role_policy" "this" {
  name   = "policy-${var.number}"
  role   = "case"
  policy = data.aws_iam_policy_document.this.json
}
