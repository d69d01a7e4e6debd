package fakeaws

// A cacheRule is a pull through cache rule. The fake has no other registry, so it never fetches an image.
type cacheRule struct{ fields Object }

func createCacheRule(c *call) (Object, error) {
	prefix := text(c.in, "ecrRepositoryPrefix")
	if stored[cacheRule](c.region)[prefix] != nil {
		return nil, refuse("PullThroughCacheRuleAlreadyExistsException", "A pull through cache rule with the prefix '%s' already exists", prefix)
	}
	fields := withDefaults(pick(c.in, "ecrRepositoryPrefix", "upstreamRegistryUrl"), Object{"registryId": Account, "createdAt": epoch(c.now())})
	stored[cacheRule](c.region)[prefix] = &cacheRule{fields}
	return fields, nil
}

func describeCacheRules(c *call) (Object, error) {
	found := map[string]any{}
	for prefix, rule := range stored[cacheRule](c.region) {
		if allows(texts(c.in, "ecrRepositoryPrefixes"), prefix) {
			found[prefix] = rule.fields
		}
	}
	return paging{"maxResults", "nextToken", "nextToken", 100, 1000, "InvalidParameterException"}.list(c, "pullThroughCacheRules", found)
}
