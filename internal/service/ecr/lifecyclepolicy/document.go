package lifecyclepolicy

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

type object = map[string]any

var tagLists = []string{"tagPrefixList", "tagPatternList"}

// normal returns the text to send and to store: compact, with sorted keys, and 30.0 as 30. A text that does not parse stays as it is.
func normal(document string) string {
	var parsed any
	if _, err := jsondoc.Parse(document); err != nil || json.Unmarshal([]byte(jsondoc.Trim(document)), &parsed) != nil {
		return document
	}
	return compact(parsed)
}

func compact(parsed any) string {
	text, _ := json.Marshal(parsed) // What was parsed can be encoded.
	return string(text)
}

// equal reports whether two policies provably expire the same images. It drops no key that it does not know.
func equal(a, b string) bool {
	first, firstErr := meaning(a)
	second, secondErr := meaning(b)
	return firstErr == nil && secondErr == nil && jsondoc.Equal(first, second)
}

// meaning parses a policy and takes out what has no effect: the order of rules and of tags, and members that are empty.
func meaning(document string) (any, error) {
	parsed, err := jsondoc.Parse(document)
	root, _ := parsed.(object)
	rules, _ := root["rules"].([]any)
	for _, element := range rules {
		rule, _ := element.(object)
		selection, _ := rule["selection"].(object)
		action, _ := rule["action"].(object)
		for _, members := range []object{rule, selection, action} {
			maps.DeleteFunc(members, func(_ string, value any) bool { return isEmpty(value) })
		}
		for _, key := range tagLists {
			list, _ := selection[key].([]any)
			slices.SortFunc(list, func(a, b any) int { return strings.Compare(compact(a), compact(b)) })
		}
	}
	slices.SortStableFunc(rules, func(a, b any) int { return cmp.Compare(priority(a), priority(b)) })
	return parsed, err
}

func isEmpty(value any) bool {
	list, isList := value.([]any)
	return value == nil || value == "" || isList && len(list) == 0
}

func priority(rule any) float64 {
	members, _ := rule.(object)
	return number(members["rulePriority"])
}

// number is 0 for any other kind of value.
func number(value any) float64 {
	digits, _ := value.(json.Number)
	n, _ := digits.Float64()
	return n
}
