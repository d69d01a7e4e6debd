# Cloud Map makes and deletes the hosted zone with the caller's permissions.
read = ["servicediscovery:GetNamespace", "servicediscovery:ListTagsForResource"]
write = [
  "servicediscovery:CreatePrivateDnsNamespace", "servicediscovery:UpdatePrivateDnsNamespace", "servicediscovery:DeleteNamespace", "servicediscovery:GetOperation", "servicediscovery:TagResource", "servicediscovery:UntagResource",
  "ec2:DescribeRegions", "ec2:DescribeVpcs", "route53:CreateHostedZone", "route53:DeleteHostedZone", "route53:GetHostedZone", "route53:ListHostedZonesByName",
]

optional = {
  "servicediscovery:ListNamespaces" = "A namespace whose create had no clear answer must be imported by hand."
  "servicediscovery:ListServices"   = "A refused delete does not name the services that the namespace holds."
}
