data "aws_iam_policy_document" "read" {
  statement {
    sid       = "Read"
    actions   = ["s3:GetObject"]
    resources = ["arn:aws:s3:::example-bucket/*"]
  }
}

data "aws_iam_policy_document" "read_and_write" {
  source_policy_documents = [data.aws_iam_policy_document.read.json]

  statement {
    sid       = "WriteOwnFolder"
    actions   = ["s3:PutObject"]
    resources = ["arn:aws:s3:::example-bucket/home/&{aws:username}/*"]
  }
}

output "policy" {
  value = data.aws_iam_policy_document.read_and_write.json
}
