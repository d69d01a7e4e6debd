package fakeaws

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

var elbHandlers = map[string]handler{
	"CreateLoadBalancer":             createLoadBalancer,
	"DeleteLoadBalancer":             deleteLoadBalancer,
	"DescribeLoadBalancers":          describeLoadBalancers,
	"DescribeLoadBalancerAttributes": on((*call).loadBalancer, describeAttributes),
	"ModifyLoadBalancerAttributes":   on((*call).loadBalancer, modifyAttributes),
	"DescribeCapacityReservation":    on((*call).loadBalancer, describeCapacity),
	"ModifyCapacityReservation":      on((*call).loadBalancer, modifyCapacity),
	"SetSubnets":                     on((*call).loadBalancer, setSubnets),
	"SetSecurityGroups":              on((*call).loadBalancer, setSecurityGroups),
	"SetIpAddressType":               on((*call).loadBalancer, setIPAddressType),
	"ModifyIpPools":                  on((*call).loadBalancer, modifyIPPools),

	"CreateTargetGroup":             createTargetGroup,
	"DeleteTargetGroup":             deleteTargetGroup,
	"DescribeTargetGroups":          describeTargetGroups,
	"ModifyTargetGroup":             on((*call).targetGroup, modifyTargetGroup),
	"DescribeTargetGroupAttributes": on((*call).targetGroup, describeGroupAttributes),
	"ModifyTargetGroupAttributes":   on((*call).targetGroup, modifyGroupAttributes),
	"RegisterTargets":               on((*call).targetGroup, registerTargets),
	"DeregisterTargets":             on((*call).targetGroup, deregisterTargets),
	"DescribeTargetHealth":          on((*call).targetGroup, describeTargetHealth),

	"CreateListener":               on((*call).loadBalancer, createListener),
	"DescribeListeners":            describeListeners,
	"ModifyListener":               on((*call).listener, modifyListener),
	"DeleteListener":               on((*call).listener, deleteListener),
	"DescribeListenerAttributes":   on((*call).listener, describeListenerAttributes),
	"ModifyListenerAttributes":     on((*call).listener, modifyListenerAttributes),
	"AddListenerCertificates":      on((*call).listener, addListenerCertificates),
	"RemoveListenerCertificates":   on((*call).listener, removeListenerCertificates),
	"DescribeListenerCertificates": on((*call).listener, describeListenerCertificates),

	"CreateRule":        on((*call).listener, createRule),
	"DescribeRules":     describeRules,
	"ModifyRule":        on((*call).ownRule, modifyRule),
	"DeleteRule":        on((*call).ownRule, deleteRule),
	"SetRulePriorities": setRulePriorities,

	"AddTags":      on((*call).elbTags, addELBTags),
	"RemoveTags":   on((*call).elbTags, removeELBTags),
	"DescribeTags": on((*call).elbTags, describeELBTags),
}

func invalidELB(format string, args ...any) error {
	return refuse("ValidationError", format, args...)
}

func misconfigured(format string, args ...any) error {
	return refuse("InvalidConfigurationRequest", format, args...)
}

var elbPaging = paging{"PageSize", "Marker", "NextMarker", 400, 400, "ValidationError"}

var (
	errNoTargetGroup = refuse("TargetGroupNotFound", "One or more target groups not found")
	errNoListener    = refuse("ListenerNotFound", "One or more listeners not found")
	errNoRule        = refuse("RuleNotFound", "One or more rules not found")
)

// missingELB is the refusal for an ARN that does not exist, by the kind that it names.
func missingELB(arn string) error {
	for kind, err := range map[string]error{
		":loadbalancer/": errNoLoadBalancer, ":targetgroup/": errNoTargetGroup, ":listener/": errNoListener, ":listener-rule/": errNoRule,
	} {
		if strings.Contains(arn, kind) {
			return err
		}
	}
	return invalidELB("'%s' is not a valid ARN", arn)
}

// findELB looks up an ARN of one kind.
func findELB[T any](all map[string]*T, kind, arn string) (*T, error) {
	switch {
	case all[arn] != nil:
		return all[arn], nil
	case !strings.Contains(arn, ":"+kind+"/"):
		return nil, invalidELB("'%s' is not a valid %s ARN", arn, kind)
	}
	return nil, missingELB(arn)
}

func elbNotFound(c *call) (Object, error) {
	switch c.Operation {
	case "CreateLoadBalancer":
		return nil, refuse("SubnetNotFound", "The subnet ID is not valid")
	case "DescribeTargetGroups", "CreateTargetGroup":
		return nil, errNoTargetGroup
	case "SetRulePriorities":
		return nil, errNoRule
	}
	for _, key := range []string{"ResourceArns", "RuleArn", "RuleArns", "ListenerArn", "ListenerArns", "TargetGroupArn"} {
		if arns := valuesAt(c.in, key); len(arns) > 0 {
			return nil, missingELB(arns[0])
		}
	}
	return nil, errNoLoadBalancer
}

func elbContents(r *region, all Snapshot) {
	for arn, lb := range r.loadBalancers {
		settings := *lb
		settings.State, settings.StateReason = "", ""
		all.add("elb/load-balancer", arn, settings)
	}
	for arn, g := range stored[targetGroup](r) {
		all.add("elb/target-group", arn, withDefaults(Object{"Attributes": g.attributes}, tagged(g.fields, g.tags)))
		for key, t := range g.targets {
			if !t.draining {
				all.add("elb/target", arn+","+key, t.fields)
			}
		}
	}
	for arn, l := range stored[listener](r) {
		all.add("elb/listener", arn, withDefaults(Object{"Attributes": l.attributes}, tagged(l.fields, l.tags)))
		for certificate := range l.certificates {
			all.add("elb/listener-certificate", arn+"_"+certificate, true)
		}
		for arn, rule := range l.rules {
			all.add("elb/listener-rule", arn, tagged(rule.fields, rule.tags))
		}
	}
}

// elbTags finds the tags of up to 20 resources of any kinds, by ARN. One that is missing fails the batch.
func (c *call) elbTags() (map[string]map[string]string, error) {
	arns := texts(c.in, "ResourceArns")
	if len(arns) < 1 || len(arns) > 20 {
		return nil, invalidELB("Between 1 and 20 resources must be specified")
	}
	found, rules := map[string]map[string]string{}, c.region.listenerRules()
	for _, arn := range arns {
		switch lb, g, l := c.region.loadBalancers[arn], stored[targetGroup](c.region)[arn], stored[listener](c.region)[arn]; {
		case lb != nil:
			found[arn] = lb.Tags
		case g != nil:
			found[arn] = g.tags
		case l != nil:
			found[arn] = l.tags
		case rules[arn] != nil:
			found[arn] = rules[arn].tags
		default:
			return nil, missingELB(arn)
		}
	}
	return found, nil
}

func (c *call) tagELB(tags map[string]string) error {
	switch err := addTags(tags, objects(c.in, "Tags"), "Key", "Value"); {
	case errors.Is(err, errTooManyTags):
		return refuse("TooManyTags", "%v", err)
	case err != nil:
		return invalidELB("%v", err)
	}
	return nil
}

// initialELBTags reads the tags of a create. What belongs to a gateway can only be tagged afterwards.
func (c *call) initialELBTags(family string) (map[string]string, error) {
	switch {
	case c.in["Tags"] == "":
		return nil, invalidELB("Value at 'tags' failed to satisfy constraint: Member must have length greater than or equal to 1")
	case c.in["Tags"] != nil && c.settings.RefuseTaggedCreates:
		return nil, invalidELB("Tagging on create is not supported in this partition")
	case c.in["Tags"] != nil && family == gateway:
		return nil, invalidELB("You cannot specify tags on creation of a GENEVE target group or listener")
	}
	tags := map[string]string{}
	return tags, c.tagELB(tags)
}

func addELBTags(c *call, resources map[string]map[string]string) (Object, error) {
	for _, tags := range inOrder(resources) {
		if err := c.tagELB(tags); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func removeELBTags(c *call, resources map[string]map[string]string) (Object, error) {
	for _, tags := range resources {
		removeTags(tags, texts(c.in, "TagKeys"))
	}
	return nil, nil
}

// describeELBTags answers in an order of its own, not in the request's.
func describeELBTags(_ *call, resources map[string]map[string]string) (Object, error) {
	return Object{"TagDescriptions": listOf(sortedKeys(resources), func(arn string) Object {
		return Object{"ResourceArn": arn, "Tags": pairs(resources[arn], "Key", "Value")}
	})}, nil
}

// initialAttributes returns the attributes of a table that apply to a type, at their defaults.
func initialAttributes(table map[string]attribute, kind string) map[string]string {
	values := map[string]string{}
	for key, a := range table {
		if slices.Contains(a.types, kind) {
			values[key] = a.initial
		}
	}
	return values
}

// changedAttributes returns a copy of the values with the request's changes in it.
func (c *call) changedAttributes(noun string, table map[string]attribute, values map[string]string) (map[string]string, error) {
	changes := objects(c.in, "Attributes")
	if len(changes) == 0 {
		return nil, invalidELB("At least one attribute must be specified")
	}
	values = maps.Clone(values)
	for _, change := range changes {
		key, value := text(change, "Key"), text(change, "Value")
		if _, applies := values[key]; !applies {
			return nil, invalidELB("%s attribute key '%s' is not recognized", noun, key)
		}
		if !table[key].valid(value) {
			return nil, invalidELB("The value '%s' is not valid for '%s'", value, key)
		}
		values[key] = value
	}
	return values, nil
}
