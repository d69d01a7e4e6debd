read = ["sts:GetCallerIdentity"]

gives_up = { "GetCallerIdentity/stale not-found" = "The call has no subject that STS could miss." }
