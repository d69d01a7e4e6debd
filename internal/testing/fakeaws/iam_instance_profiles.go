package fakeaws

import (
	"cmp"
	"strings"
)

type instanceProfile struct {
	entity
	role *role
}

func (c *call) instanceProfile() (*instanceProfile, error) {
	name := text(c.in, "InstanceProfileName")
	if p := stored[instanceProfile](c.global())[strings.ToLower(name)]; p != nil {
		return p, nil
	}
	return nil, noSuchEntity("instance profile " + name)
}

func (c *call) instanceProfileTags() (map[string]string, error) {
	p, err := c.instanceProfile()
	if err != nil {
		return nil, err
	}
	return p.tags, nil
}

func createInstanceProfile(c *call) (Object, error) {
	e, err := c.newEntity("instance-profile", "AIPA", "InstanceProfileName", 128)
	if err != nil {
		return nil, err
	}
	if _, err := c.instanceProfile(); err == nil {
		return nil, conflict("EntityAlreadyExists", "Instance Profile %s already exists.", e.name)
	}
	p := &instanceProfile{entity: e}
	stored[instanceProfile](c.global())[strings.ToLower(e.name)] = p
	return getInstanceProfile(c, p)
}

func (p *instanceProfile) describe() Object {
	out := withDefaults(p.withTags(p.summary("InstanceProfile")), Object{"Roles": []any{}})
	if p.role != nil {
		out["Roles"] = []any{p.role.listed()}
	}
	return out
}

func getInstanceProfile(_ *call, p *instanceProfile) (Object, error) {
	return Object{"InstanceProfile": p.describe()}, nil
}

func deleteInstanceProfile(c *call, p *instanceProfile) (Object, error) {
	if p.role != nil {
		return nil, conflict("DeleteConflict", "Cannot delete entity, must remove roles from instance profile first.")
	}
	delete(stored[instanceProfile](c.global()), strings.ToLower(p.name))
	return nil, nil
}

func addRoleToInstanceProfile(c *call, p *instanceProfile) (_ Object, err error) {
	if p.role != nil {
		return nil, conflict("LimitExceeded", "Cannot exceed quota for InstanceSessionsPerInstanceProfile: 1")
	}
	p.role, err = c.role()
	return nil, err
}

func removeRoleFromInstanceProfile(c *call, p *instanceProfile) (Object, error) {
	if r, err := c.role(); err != nil || r != p.role {
		return nil, cmp.Or(err, noSuchEntity("role in instance profile "+p.name))
	}
	p.role = nil
	return nil, nil
}

// profilesOf returns the keys of the instance profiles that hold a role.
func (c *call) profilesOf(r *role) []string {
	profiles := stored[instanceProfile](c.global())
	return where(sortedKeys(profiles), func(name string) bool { return profiles[name].role == r })
}

func listInstanceProfilesForRole(c *call, r *role) (Object, error) {
	return c.iamPage("InstanceProfiles", c.profilesOf(r), func(name string) any {
		return without(stored[instanceProfile](c.global())[name].describe(), "Tags")
	})
}
