read  = ["servicediscovery:GetNamespace", "servicediscovery:ListTagsForResource"]
write = ["servicediscovery:CreateHttpNamespace", "servicediscovery:DeleteNamespace", "servicediscovery:GetOperation", "servicediscovery:TagResource", "servicediscovery:UntagResource"]

optional = {
  "servicediscovery:ListNamespaces" = "A namespace whose create had no clear answer must be imported by hand."
  "servicediscovery:ListServices"   = "A refused delete does not name the services that the namespace holds."
}
