package fakeaws

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

var ec2Handlers = map[string]handler{
	"CreateVpc":                 createVPC,
	"DeleteVpc":                 on((*call).vpc, deleteVPC),
	"DescribeVpcs":              describeVPCs,
	"DescribeVpcAttribute":      on((*call).vpc, describeVPCAttribute),
	"DescribeRouteTables":       describeRouteTables,
	"CreateSubnet":              on((*call).vpc, createSubnet),
	"DeleteSubnet":              deleteSubnet,
	"DescribeSubnets":           describeSubnets,
	"DescribeAvailabilityZones": describeAvailabilityZones,
	"CreateInternetGateway":     createInternetGateway,
	"DescribeInternetGateways":  describeInternetGateways,
	"AttachInternetGateway":     on((*call).internetGateway, attachInternetGateway),
	"DetachInternetGateway":     on((*call).internetGateway, detachInternetGateway),
	"DeleteInternetGateway":     on((*call).internetGateway, deleteInternetGateway),

	"CreateSecurityGroup":                        on((*call).vpc, createSecurityGroup),
	"DeleteSecurityGroup":                        on((*call).securityGroup, deleteSecurityGroup),
	"DescribeSecurityGroups":                     describeSecurityGroups,
	"DescribeSecurityGroupRules":                 describeSecurityGroupRules,
	"ModifySecurityGroupRules":                   on((*call).securityGroup, modifySecurityGroupRules),
	"AuthorizeSecurityGroupIngress":              on((*call).securityGroup, authorize),
	"AuthorizeSecurityGroupEgress":               on((*call).securityGroup, authorize),
	"RevokeSecurityGroupIngress":                 on((*call).securityGroup, revoke),
	"RevokeSecurityGroupEgress":                  on((*call).securityGroup, revoke),
	"UpdateSecurityGroupRuleDescriptionsIngress": on((*call).securityGroup, updateRuleDescriptions),
	"UpdateSecurityGroupRuleDescriptionsEgress":  on((*call).securityGroup, updateRuleDescriptions),

	"DescribeNetworkInterfaces": describeNetworkInterfaces,
	"DetachNetworkInterface":    detachNetworkInterface,
	"DeleteNetworkInterface":    deleteNetworkInterface,

	"CreateTags":   createEC2Tags,
	"DeleteTags":   deleteEC2Tags,
	"DescribeTags": describeEC2Tags,
}

var ec2Identifiers = []string{"groupId", "securityGroupRuleId", "subnetId", "vpcId", "networkInterfaceId", "routeTableId"}

func invalidEC2(format string, args ...any) error {
	return refuse("InvalidParameterValue", format, args...)
}

// An ec2Kind says how one of EC2's Describe calls finds and filters its objects.
type ec2Kind struct {
	// set and id are members of the reply, and ids is the request's list of them.
	set, id, ids string
	// noun and code word the refusal of an id that does not exist.
	noun, code string
	// filters gives, by the filter's name, the path of the member that it tests.
	filters map[string]string
}

func (k ec2Kind) missing(id string) error {
	return refuse(k.code, "The %s '%s' does not exist", k.noun, id)
}

// describe refuses the whole call if one id is missing. A filter that finds nothing is no error.
func (k ec2Kind) describe(c *call, all []Object) (Object, error) {
	ids := texts(c.in, k.ids)
	if len(ids) > 0 && c.in["MaxResults"] != nil {
		return nil, refuse("InvalidParameterCombination", "The parameter %s cannot be used with the parameter maxResults", k.ids)
	}
	for _, id := range ids {
		if !slices.ContainsFunc(all, func(o Object) bool { return o[k.id] == id }) {
			return nil, k.missing(id)
		}
	}
	for _, f := range objects(c.in, "Filter") {
		name := text(f, "Name")
		if k.filters[name] == "" && name != "tag-key" && !strings.HasPrefix(name, "tag:") {
			return nil, invalidEC2("The filter '%s' is invalid", name)
		}
		if len(texts(f, "Value")) > 200 {
			return nil, refuse("FilterLimitExceeded", "The maximum number of filter values specified on a single call is 200")
		}
	}
	found := map[string]any{}
	for _, o := range all {
		if allows(ids, text(o, k.id)) && k.passes(c.in, o) {
			found[text(o, k.id)+"/"+text(o, "key")] = o // only a tag has a key
		}
	}
	if c.in["MaxResults"] != nil && number(c.in, "MaxResults") < 5 {
		return nil, invalidEC2("MaxResults must be at least 5")
	}
	if len(ids) > 0 {
		return Object{k.set: inOrder(found)}, nil
	}
	return paging{"MaxResults", "NextToken", "nextToken", math.MaxInt, 1000, "InvalidParameterValue"}.list(c, k.set, found)
}

// passes reports whether an object passes all of the request's filters.
func (k ec2Kind) passes(in, o Object) bool {
	return !slices.ContainsFunc(objects(in, "Filter"), func(f Object) bool {
		return !slices.ContainsFunc(k.filtered(o, text(f, "Name")), wildcards(texts(f, "Value")).MatchString)
	})
}

// filtered returns the values of an object that a filter tests.
func (k ec2Kind) filtered(o Object, filter string) []string {
	if key, ok := strings.CutPrefix(filter, "tag:"); ok {
		tags := where(objects(o, "tagSet"), func(tag Object) bool { return tag["key"] == key })
		return valuesAt(listOf(tags, itself), "value")
	}
	return valuesAt(o, cmp.Or(k.filters[filter], "tagSet.key"))
}

// valuesAt follows a dotted path, through every element of the lists on its way.
func valuesAt(value any, path string) (found []string) {
	switch v := value.(type) {
	case nil:
	case []any:
		for _, element := range v {
			found = append(found, valuesAt(element, path)...)
		}
	case Object:
		key, rest, _ := strings.Cut(path, ".")
		found = valuesAt(v[key], rest)
	default:
		found = []string{fmt.Sprint(v)}
	}
	return found
}

// wildcards compiles a filter's values, in which * and ? stand for any text and any character.
func wildcards(values []string) *regexp.Regexp {
	var patterns []string
	for _, value := range values {
		patterns = append(patterns, strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(value)))
	}
	return regexp.MustCompile("^(?:" + strings.Join(patterns, "|") + ")$")
}

func filter(in Object, name string) []string {
	for _, f := range objects(in, "Filter") {
		if f["Name"] == name {
			return texts(f, "Value")
		}
	}
	return nil
}

func ec2NotFound(c *call) (Object, error) {
	kind, describes := map[string]ec2Kind{
		"DescribeVpcs": vpcKind, "DescribeSubnets": subnetKind, "DescribeRouteTables": routeTableKind,
		"DescribeInternetGateways": gatewayKind, "DescribeNetworkInterfaces": interfaceKind, "DescribeTags": tagKind,
		"DescribeSecurityGroups": groupKind, "DescribeSecurityGroupRules": groupRuleKind, "DescribeAvailabilityZones": zoneKind,
	}[c.Operation]
	switch {
	case describes:
		return kind.describe(c, nil)
	case c.in["VpcId"] != nil:
		return nil, vpcKind.missing(text(c.in, "VpcId"))
	case c.in["ResourceId"] != nil:
		return nil, missingTagged(texts(c.in, "ResourceId")[0])
	case strings.HasSuffix(c.Operation, "NetworkInterface"):
		return nil, interfaceKind.missing(text(c.in, "NetworkInterfaceId"))
	}
	return nil, groupKind.missing(text(c.in, "GroupId"))
}

func ec2Contents(r *region, all Snapshot) {
	for id, v := range stored[vpc](r) {
		all.add("ec2/vpc", id, v.describe())
	}
	for id, s := range r.subnets {
		all.add("ec2/subnet", id, tagged(s.fields, s.tags))
	}
	for id, g := range stored[internetGateway](r) {
		all.add("ec2/internet-gateway", id, g.describe())
	}
	for id, planted := range stored[NetworkInterface](r) {
		all.add("ec2/network-interface", id, planted)
	}
	for id, g := range stored[securityGroup](r) {
		all.add("ec2/security-group", id, without(g.describe(), "ipPermissions", "ipPermissionsEgress"))
		for _, rule := range g.rules {
			all.add("ec2/security-group-rule", rule.id, g.describeRule(rule))
		}
	}
}
