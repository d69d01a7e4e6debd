read  = ["servicediscovery:GetService", "servicediscovery:ListTagsForResource"]
write = ["servicediscovery:CreateService", "servicediscovery:UpdateService", "servicediscovery:DeleteService", "servicediscovery:GetOperation", "servicediscovery:ListInstances", "servicediscovery:DeregisterInstance", "servicediscovery:TagResource", "servicediscovery:UntagResource"]

optional = { "servicediscovery:ListServices" = "A service whose create had no clear answer must be imported by hand." }
