provider "aws" {
  region              = "us-west-2"
  allowed_account_ids = ["123456789012"]

  # A service that this provider has not heard of cannot concern it.
  endpoints {
    novelty = "http://localhost:1"
  }
}

variable "novelty" {
  type    = string
  default = null
}

provider "aws" {
  alias   = "other"
  region  = "eu-west-2"
  novelty = var.novelty
}

resource "aws_thing" "default" {
  name = "default"
}

resource "aws_thing" "other" {
  provider = aws.other
  name     = "other"
}

data "aws_region" "default" {}

data "aws_region" "other" {
  provider = aws.other
}
