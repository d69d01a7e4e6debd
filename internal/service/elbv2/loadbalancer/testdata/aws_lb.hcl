read = [
  "elasticloadbalancing:DescribeCapacityReservation",
  "elasticloadbalancing:DescribeLoadBalancerAttributes",
  "elasticloadbalancing:DescribeLoadBalancers",
  "elasticloadbalancing:DescribeTags",
]
write = [
  "elasticloadbalancing:AddTags",
  "elasticloadbalancing:CreateLoadBalancer",
  "elasticloadbalancing:DeleteLoadBalancer",
  "elasticloadbalancing:ModifyCapacityReservation",
  "elasticloadbalancing:ModifyIpPools",
  "elasticloadbalancing:ModifyLoadBalancerAttributes",
  "elasticloadbalancing:RemoveTags",
  "elasticloadbalancing:SetIpAddressType",
  "elasticloadbalancing:SetSecurityGroups",
  "elasticloadbalancing:SetSubnets",
]

optional = {
  "ec2:DescribeSubnets"           = "A change of subnets that needs a replacement is planned in place, and fails with advice to use -replace."
  "ec2:DescribeNetworkInterfaces" = "A delete does not wait until the subnets and security groups are free."
}

newer = ["enable_prefix_for_ipv6_source_nat"]

gives_up = {
  "CreateLoadBalancer/stale not-found" = "What is missing is a subnet, and stock does not wait for one either."
}

account_lacks = { "step 4" = "It needs IPv6 subnets and an IPAM pool, and reserved capacity is billed." }
moto_lacks    = { "step 4" = "It has no ModifyIpPools." }

unsent = {
  customer_owned_ipv4_pool          = "It needs a subnet on an Outpost, which the fixtures lack. The end-to-end configuration lb_outpost compares it with stock."
  enable_prefix_for_ipv6_source_nat = "Stock 6.46.0 lacks it, so no step can be recorded. TestWhollyGeneratedPlansHold finds it in the fake."
}

stock_replans = { "step 5" = "Stock reads only a subnet's first address, so it misses the IPv6 one, in its own state too." }
