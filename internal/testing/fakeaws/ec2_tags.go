package fakeaws

import (
	"errors"
	"strings"
)

// ec2Tags returns the tags of everything that can have some, by id.
func (r *region) ec2Tags() map[string]map[string]string {
	all := map[string]map[string]string{}
	for id, v := range stored[vpc](r) {
		all[id] = v.tags
	}
	for id, s := range r.subnets {
		all[id] = s.tags
	}
	for id, g := range stored[internetGateway](r) {
		all[id] = g.tags
	}
	for id, g := range stored[securityGroup](r) {
		all[id] = g.tags
		for _, rule := range g.rules {
			all[rule.id] = rule.tags
		}
	}
	return all
}

func missingTagged(id string) error {
	prefix, _, _ := strings.Cut(id, "-")
	if kind, ok := map[string]ec2Kind{"vpc": vpcKind, "subnet": subnetKind, "igw": gatewayKind, "sg": groupKind, "sgr": groupRuleKind}[prefix]; ok {
		return kind.missing(id)
	}
	return refuse("InvalidID", "The ID '%s' is not valid", id)
}

func addEC2Tags(tags map[string]string, listed []Object) error {
	switch err := addTags(tags, listed, "Key", "Value"); {
	case errors.Is(err, errTooManyTags):
		return refuse("TagLimitExceeded", "%v", err)
	case err != nil:
		return invalidEC2("%v", err)
	}
	return nil
}

// initialEC2Tags reads the tag specifications of a create.
func (c *call) initialEC2Tags(resourceType string) (map[string]string, error) {
	tags := map[string]string{}
	for _, specification := range objects(c.in, "TagSpecification") {
		if specification["ResourceType"] != resourceType {
			return nil, invalidEC2("'%s' is not a valid taggable resource type for this operation.", specification["ResourceType"])
		}
		if specification["Tag"] == nil {
			return nil, invalidEC2("Tag specification must have at least one tag")
		}
		if err := addEC2Tags(tags, objects(specification, "Tag")); err != nil {
			return nil, err
		}
	}
	return tags, nil
}

// editEC2Tags edits the tags of all the resources that the request names, once it has found them all.
func (c *call) editEC2Tags(edit func(map[string]string) error) (Object, error) {
	all, ids := c.region.ec2Tags(), texts(c.in, "ResourceId")
	for _, id := range ids {
		if all[id] == nil {
			return nil, missingTagged(id)
		}
	}
	for _, id := range ids {
		if err := edit(all[id]); err != nil {
			return nil, err
		}
	}
	return Object{"return": true}, nil
}

func createEC2Tags(c *call) (Object, error) {
	return c.editEC2Tags(func(tags map[string]string) error { return addEC2Tags(tags, objects(c.in, "Tag")) })
}

// deleteEC2Tags deletes every tag if none is listed, and spares a tag whose value is not the one given.
func deleteEC2Tags(c *call) (Object, error) {
	return c.editEC2Tags(func(tags map[string]string) error {
		if c.in["Tag"] == nil {
			clear(tags)
		}
		for _, tag := range objects(c.in, "Tag") {
			if key := text(tag, "Key"); tag["Value"] == nil || tag["Value"] == tags[key] {
				delete(tags, key)
			}
		}
		return nil
	})
}

var tagKind = ec2Kind{set: "tagSet", id: "resourceId", filters: map[string]string{"resource-id": "resourceId", "key": "key", "value": "value"}}

func describeEC2Tags(c *call) (Object, error) {
	var all []Object
	for id, tags := range c.region.ec2Tags() {
		for key, value := range tags {
			all = append(all, Object{"resourceId": id, "key": key, "value": value})
		}
	}
	return tagKind.describe(c, all)
}

func withTagSet(fields Object, tags map[string]string) Object {
	if len(tags) == 0 {
		return fields
	}
	return withDefaults(Object{"tagSet": pairs(tags, "key", "value")}, fields)
}
