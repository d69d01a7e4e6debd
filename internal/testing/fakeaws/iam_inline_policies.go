package fakeaws

import "net/http"

// inlineQuota is the number of characters, white space aside, in all of a role's inline policies.
const inlineQuota = 10240

func listRolePolicies(c *call, r *role) (Object, error) {
	return c.iamPage("PolicyNames", sortedKeys(r.policies), func(name string) any { return name })
}

func putRolePolicy(c *call, r *role) (Object, error) {
	name, err := c.iamName("PolicyName", 128)
	if err != nil {
		return nil, err
	}
	document := text(c.in, "PolicyDocument")
	if err := checkIdentityPolicy(document); err != nil {
		return nil, err
	}
	used := policySize(document)
	for other, policy := range r.policies {
		if other != name {
			used += policySize(policy)
		}
	}
	if used > inlineQuota {
		return nil, refuseWith(http.StatusConflict, "LimitExceeded", "Maximum policy size of %d bytes exceeded for role %s", inlineQuota, r.name)
	}
	r.policies[name] = document
	return nil, nil
}

func (c *call) policyOf(r *role) (name string, err error) {
	name = text(c.in, "PolicyName")
	if _, ok := r.policies[name]; !ok {
		return "", noSuchEntity("role policy with name " + name)
	}
	return name, nil
}

func getRolePolicy(c *call, r *role) (Object, error) {
	name, err := c.policyOf(r)
	return Object{"RoleName": r.name, "PolicyName": name, "PolicyDocument": percentEncode(r.policies[name])}, err
}

func deleteRolePolicy(c *call, r *role) (Object, error) {
	name, err := c.policyOf(r)
	delete(r.policies, name)
	return nil, err
}
