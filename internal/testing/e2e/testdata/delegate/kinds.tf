resource "aws_thing" "created" {
  name = "created"

  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.aws_ring.bell]
    }
  }
}

import {
  to       = aws_thing.imported
  identity = { name = "old" }
}

resource "aws_thing" "imported" {
  name = "old"
}

action "aws_ring" "bell" {}

ephemeral "aws_token" "session" {}

# The resource of this name is ours, and the data source is not.
data "aws_s3_bucket_policy" "namesake" {}

provider "aws" {
  region = "us-east-1"
}

output "namesake" {
  value = data.aws_s3_bucket_policy.namesake.region
}

output "loud" {
  value = provider::aws::shout("quiet")
}
