package fakeaws

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
)

type listenerRule struct {
	listener *listener
	fields   Object
	tags     map[string]string
}

func (l *listener) ruleARN(id string) string {
	return strings.Replace(l.arn(), ":listener/", ":listener-rule/", 1) + "/" + id
}

// defaultRule is a view of the listener's default actions, which it shares.
func (l *listener) defaultRule() *listenerRule {
	return &listenerRule{l, Object{
		"RuleArn": l.ruleARN(lastSegment(l.arn())), "Priority": "default", "IsDefault": true, "Conditions": []any{}, "Actions": l.fields["DefaultActions"],
	}, l.defaultRuleTags}
}

func (rule *listenerRule) arn() string { return text(rule.fields, "RuleArn") }

func (rule *listenerRule) describe() Object {
	return withDefaults(Object{"Actions": shownActions(rule.fields["Actions"])}, rule.fields)
}

// listenerRules returns every rule by its ARN, the default ones included.
func (r *region) listenerRules() map[string]*listenerRule {
	all := map[string]*listenerRule{}
	for _, l := range stored[listener](r) {
		maps.Copy(all, l.rules)
		last := l.defaultRule()
		all[last.arn()] = last
	}
	return all
}

// ownRule finds a rule that may be changed.
func (r *region) ownRule(arn string) (*listenerRule, error) {
	rule, err := findELB(r.listenerRules(), "listener-rule", arn)
	if err == nil && rule.fields["IsDefault"] == true {
		return nil, refuse("OperationNotPermitted", "Default rule '%s' cannot be modified or deleted", arn)
	}
	return rule, err
}

func (c *call) ownRule() (*listenerRule, error) { return c.region.ownRule(text(c.in, "RuleArn")) }

// checkPriority checks a rule's priority against the other rules of its listener, as they will be once moved.
func (rule *listenerRule) checkPriority(priority string, moved map[*listenerRule]string) error {
	if !between(1, 50000)(priority) {
		return invalidELB("Value '%s' at 'priority' failed to satisfy constraint: Member must be between 1 and 50000", priority)
	}
	for _, other := range rule.listener.rules {
		if other != rule && cmp.Or(moved[other], text(other.fields, "Priority")) == priority {
			return refuse("PriorityInUse", "Priority '%s' is currently in use", priority)
		}
	}
	return nil
}

func createRule(c *call, l *listener) (Object, error) {
	tags, err := c.initialELBTags(l.balancer.Type)
	rule := &listenerRule{l, pick(c.in, "Priority", "Conditions", "Actions", "Transforms"), tags}
	if err := cmp.Or(err, c.settleRule(l, rule.fields, nil), rule.checkPriority(text(c.in, "Priority"), nil)); err != nil {
		return nil, err
	}
	if len(l.rules) >= 100 {
		return nil, refuse("TooManyRules", "The maximum number of rules has been reached")
	}
	rule.fields["RuleArn"], rule.fields["IsDefault"] = l.ruleARN(c.newID(16)), false
	l.rules[rule.arn()] = rule
	return Object{"Rules": []any{rule.describe()}}, nil
}

// modifyRule replaces the lists that it is given, and keeps those that are left out or empty.
func modifyRule(c *call, rule *listenerRule) (Object, error) {
	given := withoutBlanks(pick(c.in, "Conditions", "Actions", "Transforms"))
	kept := clone(rule.fields)
	if c.in["ResetTransforms"] == "true" {
		if given["Transforms"] != nil {
			return nil, invalidELB("Transforms and ResetTransforms cannot be specified at the same time")
		}
		delete(kept, "Transforms")
	}
	fields := withDefaults(given, kept)
	if err := c.settleRule(rule.listener, fields, objects(rule.fields, "Actions")); err != nil {
		return nil, err
	}
	rule.fields = fields
	return Object{"Rules": []any{rule.describe()}}, nil
}

func (c *call) settleRule(l *listener, fields Object, formerActions []Object) error {
	return cmp.Or(settleConditions(l, objects(withoutBlanks(fields), "Conditions")), c.settleActions(l, objects(fields, "Actions"), formerActions))
}

var conditionConfigurations = map[string]string{
	"host-header": "HostHeaderConfig", "path-pattern": "PathPatternConfig", "http-header": "HttpHeaderConfig",
	"http-request-method": "HttpRequestMethodConfig", "query-string": "QueryStringConfig", "source-ip": "SourceIpConfig",
}

// settleConditions leaves the values of a host or a path in both the old member and the typed one.
func settleConditions(l *listener, conditions []Object) error {
	if len(conditions) == 0 {
		return invalidELB("A condition must be specified")
	}
	seen, values := map[string]bool{}, 0
	for _, condition := range conditions {
		field := text(condition, "Field")
		key, hasOldForm := conditionConfigurations[field], field == "host-header" || field == "path-pattern"
		old := withoutBlanks(pick(condition, "Values", "RegexValues"))
		if hasOldForm && condition[key] == nil {
			condition[key] = old
		}
		settings := withoutBlanks(object(condition, key))
		count := len(member[[]any](settings, "Values")) + len(member[[]any](settings, "RegexValues"))
		switch {
		case l.balancer.Type != application && field != "source-ip":
			return invalidELB("The condition '%s' is not supported on %s listeners", field, l.protocol())
		case count == 0 && settings["IpAddressType"] == nil || len(pick(condition, inOrder(conditionConfigurations)...)) > 1:
			return invalidELB("A condition on '%s' must have values of its own kind, and no others", field)
		case seen[field] && field != "http-header" && field != "query-string":
			return invalidELB("A rule can only have one '%s' condition", field)
		}
		if seen[field], values = true, values+count; hasOldForm {
			maps.Copy(condition, pick(settings, "Values", "RegexValues"))
		}
	}
	if values > 5 {
		return invalidELB("A rule can only have '5' condition values and regex values")
	}
	return nil
}

func deleteRule(_ *call, rule *listenerRule) (Object, error) {
	delete(rule.listener.rules, rule.arn())
	return nil, nil
}

// setRulePriorities moves all of the rules at once, so two can trade places.
func setRulePriorities(c *call) (Object, error) {
	moved := map[*listenerRule]string{}
	var rules []*listenerRule
	for _, pair := range objects(c.in, "RulePriorities") {
		rule, err := c.region.ownRule(text(pair, "RuleArn"))
		if err != nil {
			return nil, err
		}
		moved[rule], rules = text(pair, "Priority"), append(rules, rule)
	}
	for _, rule := range rules {
		if err := rule.checkPriority(moved[rule], moved); err != nil {
			return nil, err
		}
	}
	for rule, priority := range moved {
		rule.fields["Priority"] = priority
	}
	return Object{"Rules": listOf(rules, (*listenerRule).describe)}, nil
}

func describeRules(c *call) (Object, error) {
	arns, found := texts(c.in, "RuleArns"), map[string]any{}
	if (len(arns) == 0) == (c.in["ListenerArn"] == nil) || len(arns) > 20 {
		return nil, invalidELB("You must specify either up to 20 rule ARNs or a listener ARN")
	}
	if len(arns) > 0 {
		all := c.region.listenerRules()
		for _, arn := range arns {
			rule, err := findELB(all, "listener-rule", arn)
			if err != nil {
				return nil, err
			}
			found[arn] = rule.describe()
		}
		return Object{"Rules": inOrder(found)}, nil
	}
	l, err := c.listener()
	if err != nil {
		return nil, err
	}
	found["default"] = l.defaultRule().describe()
	for _, rule := range l.rules {
		found[fmt.Sprintf("%05d", number(rule.fields, "Priority"))] = rule.describe()
	}
	return elbPaging.list(c, "Rules", found)
}
