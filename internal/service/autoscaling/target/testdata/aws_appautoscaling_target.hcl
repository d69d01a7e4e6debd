read = ["application-autoscaling:DescribeScalableTargets", "application-autoscaling:ListTagsForResource"]
write = [
  "application-autoscaling:DeregisterScalableTarget",
  "application-autoscaling:RegisterScalableTarget",
  "application-autoscaling:TagResource",
  "application-autoscaling:UntagResource",
]

moto_lacks = { "step 1" = "Its ListTagsForResource answers 500, and every read of a scalable target makes that call." }
