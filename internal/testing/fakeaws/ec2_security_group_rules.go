package fakeaws

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
)

var groupRuleKind = ec2Kind{"securityGroupRuleSet", "securityGroupRuleId", "SecurityGroupRuleId", "security group rule ID", "InvalidSecurityGroupRuleId.NotFound", map[string]string{
	"group-id": "groupId", "security-group-rule-id": "securityGroupRuleId",
}}

const (
	everyProtocol = "-1"
	// ruleQuota holds for each direction, and for IPv4 and IPv6 apart.
	ruleQuota = 60
)

// A sourceKind is a kind of peer, with its names in a permission that is sent, in one that
// is returned, in ModifySecurityGroupRules, and in a described rule.
type sourceKind struct{ requestList, requestKey, replyList, replyKey, modifyKey, ruleKey string }

var (
	ipv4Source  = sourceKind{"IpRanges", "CidrIp", "ipRanges", "cidrIp", "CidrIpv4", "cidrIpv4"}
	ipv6Source  = sourceKind{"Ipv6Ranges", "CidrIpv6", "ipv6Ranges", "cidrIpv6", "CidrIpv6", "cidrIpv6"}
	listSource  = sourceKind{"PrefixListIds", "PrefixListId", "prefixListIds", "prefixListId", "PrefixListId", "prefixListId"}
	groupSource = sourceKind{"Groups", "GroupId", "groups", "groupId", "ReferencedGroupId", "referencedGroupInfo"}

	sourceKinds = []sourceKind{ipv4Source, ipv6Source, listSource, groupSource}
)

// A permission is what makes a rule unique in its group.
type permission struct {
	egress   bool
	protocol string
	from, to int
	kind     sourceKind
	source   string
}

type groupRule struct {
	permission
	id, description string
	// account owns the source group, if the request named one.
	account string
	tags    map[string]string
}

func (c *call) newGroupRule(p permission) *groupRule {
	return &groupRule{permission: p, id: "sgr-" + c.newID(17), tags: map[string]string{}}
}

// owner is the account of the source group, and empty for other sources.
func (rule *groupRule) owner() string {
	if rule.kind != groupSource {
		return ""
	}
	return cmp.Or(rule.account, Account)
}

func (g *securityGroup) describeRule(rule *groupRule) Object {
	out := withoutBlanks(Object{
		"securityGroupRuleId": rule.id, "groupId": g.id, "groupOwnerId": Account, "isEgress": rule.egress,
		"securityGroupRuleArn": strings.Replace(g.arn, "/"+g.id, "-rule/"+rule.id, 1),
		"ipProtocol":           rule.protocol, "fromPort": rule.from, "toPort": rule.to, "description": rule.description,
		rule.kind.ruleKey: rule.source, "tagSet": pairs(rule.tags, "key", "value"),
	})
	if rule.kind == groupSource {
		out[rule.kind.ruleKey] = Object{"groupId": rule.source, "userId": rule.owner()}
	}
	return out
}

func describeSecurityGroupRules(c *call) (Object, error) {
	var all []Object
	for _, g := range stored[securityGroup](c.region) {
		all = append(all, elements[Object](listOf(g.rules, g.describeRule))...)
	}
	return groupRuleKind.describe(c, all)
}

var protocolNames = map[string]string{"1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6", "all": everyProtocol}

func hasPorts(protocol string) bool { return oneOf("tcp", "udp", "icmp", "icmpv6")(protocol) }

// readTraffic reads a protocol and ports as AWS stores them: by name where there is one, and with no ports where they mean nothing.
func readTraffic(in Object) (permission, error) {
	given := strings.ToLower(text(in, "IpProtocol"))
	p := permission{protocol: cmp.Or(protocolNames[given], given), from: number(in, "FromPort"), to: number(in, "ToPort")}
	portless := in["FromPort"] == nil || in["ToPort"] == nil
	switch {
	case !hasPorts(p.protocol) && !between(-1, 255)(p.protocol):
		return p, invalidEC2("Invalid value '%s' for IP protocol. Unknown protocol.", given)
	case !hasPorts(p.protocol), p.protocol == "icmpv6" && portless:
		p.from, p.to = -1, -1
	case portless:
		return p, invalidEC2("Invalid value for portRange. Must specify both from and to ports with TCP/UDP and ICMP.")
	case strings.HasPrefix(p.protocol, "icmp"):
		if min(p.from, p.to) < -1 || max(p.from, p.to) > 255 || p.from == -1 && p.to != -1 {
			return p, invalidEC2("ICMP type (%d) or code (%d) out of range", p.from, p.to)
		}
	case p.from < 0 || p.from > p.to || p.to > 65535:
		return p, invalidEC2("Invalid TCP/UDP port range (%d:%d)", p.from, p.to)
	}
	return p, nil
}

// readRule completes a permission with its source. A CIDR block is stored as its network address.
func readRule(p permission, kind sourceKind, source, description string) (*groupRule, error) {
	if kind == ipv4Source || kind == ipv6Source {
		block, err := netip.ParsePrefix(source)
		if err != nil || block.Addr().Is4() != (kind == ipv4Source) {
			return nil, invalidEC2("CIDR block %s is malformed", source)
		}
		source = block.Masked().String()
	}
	if !groupText.MatchString(description) {
		return nil, invalidEC2("Invalid rule description. Valid descriptions are strings less than 256 characters from the following set:  a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*")
	}
	p.kind, p.source = kind, source
	return &groupRule{permission: p, description: description}, nil
}

func (c *call) isEgress() bool { return strings.HasSuffix(c.Operation, "Egress") }

// requestedRules splits the request's permissions into one rule for each source.
func (c *call) requestedRules() (rules []*groupRule, err error) {
	for _, requested := range objects(c.in, "IpPermissions") {
		p, err := readTraffic(requested)
		if err != nil {
			return nil, err
		}
		p.egress = c.isEgress()
		for _, kind := range sourceKinds {
			for _, source := range objects(requested, kind.requestList) {
				rule, err := readRule(p, kind, text(source, kind.requestKey), text(source, "Description"))
				if err != nil {
					return nil, err
				}
				rule.account = text(source, "UserId")
				rules = append(rules, rule)
			}
		}
	}
	return rules, nil
}

// checkSource takes another account's group on trust.
func (c *call) checkSource(rule *groupRule) error {
	if rule.owner() == Account || rule.kind == groupSource && !strings.HasPrefix(rule.source, "sg-") {
		_, err := c.region.securityGroup(rule.source)
		return err
	}
	return nil
}

// setRules makes these the group's rules, unless they repeat one another or are too many.
func (g *securityGroup) setRules(rules []*groupRule) error {
	seen := map[permission]bool{}
	for _, rule := range rules {
		if seen[rule.permission] {
			return refuse("InvalidPermission.Duplicate", `the specified rule "peer: %s, %s, from port: %d, to port: %d, ALLOW" already exists`,
				rule.source, strings.ToUpper(rule.protocol), rule.from, rule.to)
		}
		seen[rule.permission] = true
	}
	for _, egress := range []bool{false, true} {
		for _, otherFamily := range []sourceKind{ipv4Source, ipv6Source} {
			if len(where(rules, func(rule *groupRule) bool { return rule.egress == egress && rule.kind != otherFamily })) > ruleQuota {
				return refuse("RulesPerSecurityGroupLimitExceeded", "The maximum number of rules per security group has been reached.")
			}
		}
	}
	g.rules = rules
	return nil
}

var errNoPermissions = refuse("MissingParameter", "Either 'ipPermissions' or 'securityGroupRuleIds' should be provided.")

// authorize adds all of the rules or none.
func authorize(c *call, g *securityGroup) (Object, error) {
	rules, err := c.requestedRules()
	if err != nil || len(rules) == 0 {
		return nil, cmp.Or(err, errNoPermissions)
	}
	for _, rule := range rules {
		rule.id = "sgr-" + c.newID(17)
		rule.tags, err = c.initialEC2Tags("security-group-rule")
		if err := cmp.Or(err, c.checkSource(rule)); err != nil {
			return nil, err
		}
	}
	return Object{"return": true, "securityGroupRuleSet": listOf(rules, g.describeRule)}, g.setRules(slices.Concat(g.rules, rules))
}

// namedRules finds the rules that a request names, by id or by permission. The value is the request's description of each.
func (c *call) namedRules(g *securityGroup, ids []Object) (map[*groupRule]string, error) {
	requested, err := c.requestedRules()
	if err != nil || (len(requested) == 0) == (len(ids) == 0) {
		return nil, cmp.Or(err, errNoPermissions)
	}
	found := map[*groupRule]string{}
	for _, id := range ids {
		i := slices.IndexFunc(g.rules, func(rule *groupRule) bool { return rule.id == id["SecurityGroupRuleId"] && rule.egress == c.isEgress() })
		if i < 0 {
			return nil, groupRuleKind.missing(text(id, "SecurityGroupRuleId"))
		}
		found[g.rules[i]] = text(id, "Description")
	}
	for _, wanted := range requested {
		i := slices.IndexFunc(g.rules, func(rule *groupRule) bool { return rule.permission == wanted.permission })
		if i < 0 {
			return nil, refuse("InvalidPermission.NotFound", "The specified rule does not exist in this security group.")
		}
		found[g.rules[i]] = wanted.description
	}
	return found, nil
}

// revoke removes all of the rules or none.
func revoke(c *call, g *securityGroup) (Object, error) {
	var ids []Object
	for _, id := range texts(c.in, "SecurityGroupRuleId") {
		ids = append(ids, Object{"SecurityGroupRuleId": id})
	}
	found, err := c.namedRules(g, ids)
	g.rules = where(g.rules, func(rule *groupRule) bool {
		_, revoked := found[rule]
		return !revoked
	})
	return Object{"return": true}, err
}

func updateRuleDescriptions(c *call, g *securityGroup) (Object, error) {
	found, err := c.namedRules(g, objects(c.in, "SecurityGroupRuleDescription"))
	for rule, description := range found {
		rule.description = description
	}
	return Object{"return": true}, err
}

// modifySecurityGroupRules replaces each rule whole, so a description that is left out is removed.
func modifySecurityGroupRules(c *call, g *securityGroup) (Object, error) {
	rules := slices.Clone(g.rules)
	for _, update := range objects(c.in, "SecurityGroupRule") {
		id := text(update, "SecurityGroupRuleId")
		i := slices.IndexFunc(rules, func(rule *groupRule) bool { return rule.id == id })
		if i < 0 {
			return nil, groupRuleKind.missing(id)
		}
		var err error
		if rules[i], err = c.modifiedRule(rules[i], object(update, "SecurityGroupRule")); err != nil {
			return nil, err
		}
	}
	return Object{"return": true}, g.setRules(rules)
}

func (c *call) modifiedRule(old *groupRule, in Object) (*groupRule, error) {
	p, err := readTraffic(in)
	given := where(sourceKinds, func(kind sourceKind) bool { return in[kind.modifyKey] != nil })
	switch {
	case err != nil:
		return nil, err
	case p.protocol == everyProtocol && max(number(in, "FromPort"), number(in, "ToPort")) > 0:
		return nil, invalidEC2("You may not specify all protocols and specific ports. Please specify each protocol and port combinations individually, or all protocols and no port range.")
	case len(given) != 1 || given[0] != old.kind:
		return nil, invalidEC2("Invalid rule type for security group rule '%s'. You must specify %s, and no other source.", old.id, old.kind.modifyKey)
	}
	p.egress = old.egress
	rule, err := readRule(p, old.kind, text(in, old.kind.modifyKey), text(in, "Description"))
	if err != nil {
		return nil, err
	}
	rule.id, rule.tags = old.id, old.tags
	if rule.source == old.source {
		rule.account = old.account
	}
	return rule, c.checkSource(rule)
}
