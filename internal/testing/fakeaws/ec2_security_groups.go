package fakeaws

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var groupKind = ec2Kind{"securityGroupInfo", "groupId", "GroupId", "security group", "InvalidGroup.NotFound", map[string]string{
	"group-id": "groupId", "group-name": "groupName", "description": "groupDescription", "vpc-id": "vpcId", "owner-id": "ownerId",
	"ip-permission.group-id": "ipPermissions.groups.groupId", "egress.ip-permission.group-id": "ipPermissionsEgress.groups.groupId",
	"ip-permission.cidr": "ipPermissions.ipRanges.cidrIp", "ip-permission.protocol": "ipPermissions.ipProtocol",
	"ip-permission.from-port": "ipPermissions.fromPort", "ip-permission.to-port": "ipPermissions.toPort",
}}

// groupText is what a group's name and any description may hold.
var groupText = regexp.MustCompile(`^[\w .:/()#,@\[\]+=&;{}!$*-]{0,255}$`)

type securityGroup struct {
	id, arn, name, description, vpc string
	tags                            map[string]string
	rules                           []*groupRule // oldest first
}

func (c *call) securityGroup() (*securityGroup, error) {
	return c.region.securityGroup(text(c.in, "GroupId"))
}

func (r *region) securityGroup(id string) (*securityGroup, error) {
	if !strings.HasPrefix(id, "sg-") {
		return nil, refuse("InvalidGroupId.Malformed", `Invalid id: %q (expecting "sg-...")`, id)
	}
	if g := stored[securityGroup](r)[id]; g != nil {
		return g, nil
	}
	return nil, groupKind.missing(id)
}

func createSecurityGroup(c *call, v *vpc) (Object, error) {
	name, description := text(c.in, "GroupName"), text(c.in, "GroupDescription")
	tags, err := c.initialEC2Tags("security-group")
	switch {
	case err != nil:
		return nil, err
	case name == "" || description == "":
		return nil, refuse("MissingParameter", "The request must contain the parameters GroupName and GroupDescription")
	case strings.HasPrefix(name, "sg-") || !groupText.MatchString(name):
		return nil, invalidEC2("Value (%s) for parameter GroupName is invalid.", name)
	case !groupText.MatchString(description):
		return nil, invalidEC2("Invalid security group description. Valid descriptions are strings less than 256 characters from the following set:  a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*")
	}
	for _, other := range stored[securityGroup](c.region) {
		if other.vpc == v.id && strings.EqualFold(other.name, name) {
			return nil, refuse("InvalidGroup.Duplicate", "The security group '%s' already exists for VPC '%s'", name, v.id)
		}
	}
	g := c.addSecurityGroup(v, "sg-"+c.newID(17), name, description, tags)
	return withTagSet(Object{"return": true, "groupId": g.id, "securityGroupArn": g.arn}, tags), nil
}

// addSecurityGroup makes a group that lets all traffic out, by IPv6 too if its VPC has any.
func (c *call) addSecurityGroup(v *vpc, id, name, description string, tags map[string]string) *securityGroup {
	g := &securityGroup{id, c.region.arn(EC2, "security-group/"+id), name, description, v.id, tags, nil}
	g.rules = []*groupRule{c.newGroupRule(permission{true, everyProtocol, -1, -1, ipv4Source, "0.0.0.0/0"})}
	if v.ipv6Block != "" {
		g.rules = append(g.rules, c.newGroupRule(permission{true, everyProtocol, -1, -1, ipv6Source, "::/0"}))
	}
	stored[securityGroup](c.region)[id] = g
	return g
}

func (g *securityGroup) describe() Object {
	return withTagSet(Object{
		"groupId": g.id, "securityGroupArn": g.arn, "groupName": g.name, "groupDescription": g.description, "vpcId": g.vpc, "ownerId": Account,
		"ipPermissions": g.permissions(false), "ipPermissionsEgress": g.permissions(true),
	}, g.tags)
}

// permissions merges the rules of one direction by protocol and ports. AWS promises no order, so the newest source comes first.
func (g *securityGroup) permissions(egress bool) []any {
	merged := map[string]any{}
	for _, rule := range slices.Backward(g.rules) {
		if rule.egress != egress {
			continue
		}
		key := fmt.Sprintln(rule.protocol, rule.from, rule.to)
		if merged[key] == nil {
			merged[key] = Object{"ipProtocol": rule.protocol, "groups": []any{}, "ipRanges": []any{}, "ipv6Ranges": []any{}, "prefixListIds": []any{}}
		}
		entry := object(merged, key)
		if hasPorts(rule.protocol) {
			entry["fromPort"], entry["toPort"] = rule.from, rule.to
		}
		entry[rule.kind.replyList] = append(member[[]any](entry, rule.kind.replyList), withoutBlanks(Object{
			rule.kind.replyKey: rule.source, "description": rule.description, "userId": rule.owner(),
		}))
	}
	return inOrder(merged)
}

func describeSecurityGroups(c *call) (Object, error) {
	for _, id := range texts(c.in, "GroupId") {
		if _, err := c.region.securityGroup(id); err != nil {
			return nil, err
		}
	}
	return groupKind.describe(c, described(stored[securityGroup](c.region), (*securityGroup).describe))
}

// deleteSecurityGroup does not say what holds the group, because AWS does not.
func deleteSecurityGroup(c *call, g *securityGroup) (Object, error) {
	if g.name == "default" {
		return nil, refuse("CannotDelete", `the specified group: %q name: "default" cannot be deleted by a user`, g.id)
	}
	held := len(c.pollInterfaces(func(n NetworkInterface) bool { return slices.Contains(n.SecurityGroups, g.id) })) > 0
	for _, other := range stored[securityGroup](c.region) {
		held = held || other != g && slices.ContainsFunc(other.rules, func(rule *groupRule) bool { return rule.source == g.id })
	}
	if held {
		return nil, refuse("DependencyViolation", "resource %s has a dependent object", g.id)
	}
	delete(stored[securityGroup](c.region), g.id)
	return Object{"return": true, "groupId": g.id}, nil
}
