data "aws_lb_target_group" "example" {
  name = "web"
}
