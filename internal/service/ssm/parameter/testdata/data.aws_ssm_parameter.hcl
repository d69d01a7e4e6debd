read = ["ssm:GetParameter"]
optional = {
  "ssm:GetParameters" = "Each parameter is read with a call of its own."
}
