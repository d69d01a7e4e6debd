read = [
  "elasticloadbalancing:DescribeTargetHealth",
]
write = [
  "elasticloadbalancing:DeregisterTargets",
  "elasticloadbalancing:RegisterTargets",
]

optional = {
  "elasticloadbalancing:DescribeTargetGroups" = "Under `create_before_destroy`, adding or removing the group's own `port` deregisters the target until the next apply."
}

moto_lacks = { "step 4" = "It has no QUIC target groups." }
