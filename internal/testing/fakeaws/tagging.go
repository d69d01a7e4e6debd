package fakeaws

var taggingHandlers = map[string]handler{"ListRequiredTags": listRequiredTags}

func listRequiredTags(c *call) (Object, error) {
	found := map[string]any{}
	for resourceType, keys := range c.settings.RequiredTags {
		found[resourceType] = Object{"ResourceType": resourceType, "ReportingTagKeys": listOf(keys, itself)}
	}
	return paging{"MaxResults", "NextToken", "NextToken", 200, 200, "InvalidParameterException"}.list(c, "RequiredTags", found)
}
