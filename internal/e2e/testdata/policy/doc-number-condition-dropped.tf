data "aws_iam_policy_document" "this" {
  source_policy_documents = [jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "ec2:TerminateInstances"
      Resource  = "*"
      Condition = { NumericLessThan = { "aws:MultiFactorAuthAge" = 300 } }
    }]
  })]
}

output "json" {
  value = data.aws_iam_policy_document.this.minified_json
}
