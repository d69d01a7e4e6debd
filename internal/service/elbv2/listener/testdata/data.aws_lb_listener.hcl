read = [
  "elasticloadbalancing:DescribeListeners",
  "elasticloadbalancing:DescribeTags",
]

unsent = { tags = "It is a result. Stock declares it optional, and ignores what is written." }
