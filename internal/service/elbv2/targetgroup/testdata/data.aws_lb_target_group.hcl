read = [
  "elasticloadbalancing:DescribeTags",
  "elasticloadbalancing:DescribeTargetGroupAttributes",
  "elasticloadbalancing:DescribeTargetGroups",
]

unsent = { load_balancing_anomaly_mitigation = "It is a result. Stock declares it optional, and ignores what is written." }
