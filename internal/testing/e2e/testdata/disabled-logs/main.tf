# Logs that are off but name a bucket: from the start, and after having been on.

variable "step" { type = number }
variable "subnet_ids" { type = list(string) }

resource "aws_lb" "this" {
  name    = "disabled-logs"
  subnets = var.subnet_ids

  access_logs {
    enabled = false
    bucket  = "contract-logs-one"
    prefix  = "access"
  }

  connection_logs {
    enabled = var.step == 1
    bucket  = "contract-logs-two"
  }
}
