import {
  to = aws_lb_target_group_attachment.example
  identity = {
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/0123456789abcdef"
    target_id        = "10.0.0.10"
    port             = 8080
  }
}
