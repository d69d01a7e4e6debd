package lifecyclepolicy

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// The limits are those of the ECR User Guide and of PutLifecyclePolicy.
const (
	longestPolicy = 30720
	mostRules     = 50
	mostWildcards = 4
)

// A checker collects what AWS would refuse in a policy. It quotes no value.
type checker struct{ problems []error }

func (c *checker) refuse(at jsondoc.Path, format string, args ...any) {
	c.problems = append(c.problems, fmt.Errorf("%s: %s", cmp.Or(string(at), "the document"), fmt.Sprintf(format, args...)))
}

func validate(document string) error {
	parsed, err := jsondoc.Parse(document)
	switch {
	case err != nil:
		return err
	case jsondoc.IsEncodedTwice(parsed):
		return jsondoc.ErrEncodedTwice
	case utf8.RuneCountInString(compact(parsed)) > longestPolicy:
		return fmt.Errorf("the document is longer than the %d characters that ECR takes; use fewer rules or shorter descriptions", longestPolicy)
	}
	c, at := &checker{}, jsondoc.Path("").Key("rules")
	root := c.object("", parsed, "rules")
	rules, _ := root["rules"].([]any)
	if root != nil && (len(rules) == 0 || len(rules) > mostRules) {
		c.refuse(at, "must be a list of 1 to %d rules; for none, remove the resource", mostRules)
		rules = nil
	}
	for i, rule := range rules {
		c.rule(at.Index(i), rule)
	}
	if len(c.problems) == 0 {
		c.together(at, rules)
	}
	return errors.Join(c.problems...)
}

// object returns nil, after refusing it, for a value of another kind.
func (c *checker) object(at jsondoc.Path, value any, keys ...string) object {
	members, isObject := value.(object)
	if !isObject {
		c.refuse(at, "must be an object with %s", strings.Join(keys, ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if !slices.Contains(keys, key) {
			c.refuse(at.Key(key), "is not a key here; the keys are %s", strings.Join(keys, ", "))
		}
	}
	return members
}

func (c *checker) oneOf(at jsondoc.Path, members object, key string, allowed ...string) string {
	text, _ := members[key].(string)
	if !slices.Contains(allowed, text) {
		c.refuse(at.Key(key), "must be one of %q", allowed)
		return ""
	}
	return text
}

func (c *checker) positive(at jsondoc.Path, members object, key string) {
	if n := number(members[key]); n < 1 || n != float64(int64(n)) {
		c.refuse(at.Key(key), "must be a whole number from 1, without quotes")
	}
}

func (c *checker) rule(at jsondoc.Path, value any) {
	rule := c.object(at, value, "rulePriority", "description", "selection", "action")
	if rule == nil {
		return
	}
	c.positive(at, rule, "rulePriority")
	if _, isText := rule["description"].(string); !isText && rule["description"] != nil {
		c.refuse(at.Key("description"), "must be a string")
	}
	c.selection(at.Key("selection"), rule["selection"])
	at = at.Key("action")
	if action := c.object(at, rule["action"], "type", "targetStorageClass"); action != nil && c.oneOf(at, action, "type", "expire", "transition") == "transition" {
		c.oneOf(at, action, "targetStorageClass", "archive")
	}
}

func (c *checker) selection(at jsondoc.Path, value any) {
	selection := c.object(at, value, "tagStatus", "tagPrefixList", "tagPatternList", "storageClass", "countType", "countUnit", "countNumber")
	if selection == nil {
		return
	}
	lists := slices.DeleteFunc(slices.Clone(tagLists), func(key string) bool { return isEmpty(selection[key]) })
	switch status := c.oneOf(at, selection, "tagStatus", "tagged", "untagged", "any"); {
	case status == "tagged" && len(lists) != 1:
		c.refuse(at, `the tagStatus "tagged" needs either tagPrefixList or tagPatternList; for every tag, write "tagPatternList": ["*"]`)
	case status == "tagged":
		c.tags(at, selection, lists[0])
	case status != "" && len(lists) > 0:
		c.refuse(at.Key(lists[0]), `is only for the tagStatus "tagged"; change that, or remove the list`)
	}
	switch count := c.oneOf(at, selection, "countType", "imageCountMoreThan", "sinceImagePushed", "sinceImagePulled", "sinceImageTransitioned"); {
	case strings.HasPrefix(count, "since"):
		c.oneOf(at, selection, "countUnit", "days")
	case count != "" && !isEmpty(selection["countUnit"]):
		c.refuse(at.Key("countUnit"), "is only for a countType that counts days; remove it")
	}
	if c.positive(at, selection, "countNumber"); !isEmpty(selection["storageClass"]) {
		c.oneOf(at, selection, "storageClass", "standard", "archive")
	}
}

func (c *checker) tags(at jsondoc.Path, selection object, key string) {
	list, isList := selection[key].([]any)
	if !isList {
		c.refuse(at.Key(key), "must be a list of strings")
	}
	for i, element := range list {
		if text, isText := element.(string); !isText {
			c.refuse(at.Key(key).Index(i), "must be a string")
		} else if key == "tagPatternList" && strings.Count(text, "*") > mostWildcards {
			c.refuse(at.Key(key).Index(i), "may have at most %d asterisks", mostWildcards)
		}
	}
}

// together checks valid rules against each other. The order of rules that archive is left to AWS.
func (c *checker) together(at jsondoc.Path, rules []any) {
	member := func(rule any, part, key string) any { return block.As[object](block.As[object](rule)[part])[key] }
	archives := slices.ContainsFunc(rules, func(rule any) bool {
		return member(rule, "action", "type") == "transition" || member(rule, "selection", "storageClass") == "archive"
	})
	for i, rule := range rules {
		status := member(rule, "selection", "tagStatus")
		switch {
		case slices.ContainsFunc(rules[:i], func(other any) bool { return priority(other) == priority(rule) }):
			c.refuse(at.Index(i).Key("rulePriority"), "an earlier rule has the same; give each rule its own")
		case archives:
		case status == "any" && slices.ContainsFunc(rules, func(other any) bool { return priority(other) > priority(rule) }):
			c.refuse(at.Index(i).Key("rulePriority"), `a rule with the tagStatus "any" must come last; give it the highest number`)
		case status == "untagged" && slices.ContainsFunc(rules[:i], func(other any) bool { return member(other, "selection", "tagStatus") == status }):
			c.refuse(at.Index(i), "only one rule may select untagged images; remove this one or the earlier one")
		}
	}
}
