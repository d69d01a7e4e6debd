resource "aws_lb" "example" {
  name            = "web"
  internal        = true
  subnets         = ["subnet-aaaa", "subnet-bbbb"]
  security_groups = ["sg-aaaa"]
  idle_timeout    = 120
}
