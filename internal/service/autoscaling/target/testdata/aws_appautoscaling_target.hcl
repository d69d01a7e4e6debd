read = ["application-autoscaling:DescribeScalableTargets", "application-autoscaling:ListTagsForResource"]
write = [
  "application-autoscaling:DeregisterScalableTarget",
  "application-autoscaling:RegisterScalableTarget",
  "application-autoscaling:TagResource",
  "application-autoscaling:UntagResource",
]

moto_lacks = { "step 3" = "It keeps no tags." }
