terraform import aws_iam_role_policy.example example-role:read-assets
