read  = ["application-autoscaling:DescribeScalingPolicies"]
write = ["application-autoscaling:DeleteScalingPolicy", "application-autoscaling:PutScalingPolicy"]

moto_lacks = { "step 1" = "Its ListTagsForResource answers 500, and every read of a scalable target makes that call." }
