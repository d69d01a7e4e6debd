# It calls nothing.

unsent = {
  override_json = "Stock keeps it in the schema and refuses any value, and so does this provider."
  source_json   = "The same."
}
