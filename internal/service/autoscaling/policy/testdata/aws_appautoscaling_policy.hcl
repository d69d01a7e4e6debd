read  = ["application-autoscaling:DescribeScalingPolicies"]
write = ["application-autoscaling:DeleteScalingPolicy", "application-autoscaling:PutScalingPolicy"]
