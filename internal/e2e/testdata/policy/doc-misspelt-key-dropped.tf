data "aws_iam_policy_document" "this" {
  source_policy_documents = [jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect     = "Allow"
      Action     = "s3:GetObject"
      Resource   = "*"
      Conditions = { IpAddress = { "aws:SourceIp" = "192.0.2.0/24" } }
    }]
  })]
}

output "json" {
  value = data.aws_iam_policy_document.this.minified_json
}
