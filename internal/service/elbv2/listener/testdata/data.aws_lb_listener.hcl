read = [
  "elasticloadbalancing:DescribeListeners",
  "elasticloadbalancing:DescribeTags",
]
