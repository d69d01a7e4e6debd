read  = ["application-autoscaling:DescribeScalingPolicies"]
write = ["application-autoscaling:DeleteScalingPolicy", "application-autoscaling:PutScalingPolicy"]

moto_lacks = { "step 3" = "It does not return a predictive policy's settings." }
