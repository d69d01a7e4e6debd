read = ["servicediscovery:GetNamespace", "servicediscovery:ListNamespaces", "servicediscovery:ListTagsForResource"]

unsent = { tags = "It is an attribute that hashicorp/aws also lets a configuration set, to no effect." }
