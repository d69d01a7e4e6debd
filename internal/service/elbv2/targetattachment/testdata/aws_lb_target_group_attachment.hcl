read = [
  "elasticloadbalancing:DescribeTargetHealth",
]
write = [
  "elasticloadbalancing:DeregisterTargets",
  "elasticloadbalancing:RegisterTargets",
]
