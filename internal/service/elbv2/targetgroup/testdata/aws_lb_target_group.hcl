read = [
  "elasticloadbalancing:DescribeTags",
  "elasticloadbalancing:DescribeTargetGroupAttributes",
  "elasticloadbalancing:DescribeTargetGroups",
]
write = [
  "elasticloadbalancing:AddTags",
  "elasticloadbalancing:CreateTargetGroup",
  "elasticloadbalancing:DeleteTargetGroup",
  "elasticloadbalancing:ModifyTargetGroup",
  "elasticloadbalancing:ModifyTargetGroupAttributes",
  "elasticloadbalancing:RemoveTags",
]

optional = {
  "elasticloadbalancing:DescribeListeners" = "Messages about a group in use name its load balancer, and not the listener or rule."
  "elasticloadbalancing:DescribeRules"     = "Messages about a group in use name its load balancer, and not the listener or rule."
}

differs = { "CreateTargetGroup.ProtocolVersion" = "Stock sends an empty version where none is written." }

gives_up = { "CreateTargetGroup/stale not-found" = "The call names no target group that could be missing." }

# AWS has neither for an HTTP group, so an import has null where a create has the default.
respelt = ["lambda_multi_value_headers_enabled", "proxy_protocol_v2"]

moto_lacks = { "step 8" = "Its CreateTargetGroup drops TargetControlPort." }
