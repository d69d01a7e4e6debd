read  = ["s3:GetBucketPolicy"]
write = ["s3:PutBucketPolicy", "s3:DeleteBucketPolicy"]
list  = ["s3:ListAllMyBuckets"]

respelt = ["policy"]
