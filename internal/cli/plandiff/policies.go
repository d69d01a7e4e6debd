package plandiff

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

// policies reviews each policy of a resource, whatever its type: a queue's or a key's as well as a role's.
func (r reviewer) policies(i *instance) (lines []Line) {
	for _, attribute := range keysOf(i.before, i.after) {
		// Many types have a policy that another resource sets, and that is unknown in every new object.
		mustBeSet := strings.HasSuffix(i.kind, "_policy") && attribute == "policy" || attribute == "assume_role_policy"
		if (i.after[attribute] == unknown{}) && !mustBeSet && i.action != "update" {
			continue
		}
		before, after := object{}, object{}
		r.findPolicies(before, attribute, attribute, i.before[attribute])
		r.findPolicies(after, attribute, attribute, i.after[attribute])
		if (i.after[attribute] == unknown{}) && len(before) > 0 {
			lines = append(lines, unreadable(attribute, before, unknown{}))
			continue
		}
		for _, label := range keysOf(before, after) {
			if before[label] != nil || after[label] != (unknown{}) || mustBeSet || label != attribute {
				lines = append(lines, r.of(i, attribute).policy(label, before[label], after[label])...)
			}
		}
	}
	return lines
}

// findPolicies collects the documents, known or not, of the attributes that have "polic" in their names.
func (r reviewer) findPolicies(found object, label, attribute string, value any) {
	switch value := value.(type) {
	case unknown:
		if strings.HasSuffix(label, ".policy") || label == "policy" || label == "assume_role_policy" {
			found[label] = value
		}
	case string:
		if strings.Contains(attribute, "polic") && strings.Contains(value, `"Statement"`) {
			found[label] = value
		}
	case []any:
		for index, item := range value {
			key := fmt.Sprint(index)
			if name := as[string](as[object](item)["name"]); name != "" {
				key = r.secrets.show(name)
			}
			for name, member := range as[object](item) {
				r.findPolicies(found, fmt.Sprintf("%s[%s].%s", label, key, name), name, member)
			}
		}
	}
}

func (r reviewer) policy(label string, before, after any) []Line {
	if both[string](before, after) && policy.Equal(as[string](before), as[string](after)) {
		return nil
	}
	a, readable := parseDocument(as[string](before))
	b, readableToo := parseDocument(as[string](after))
	if !readable && before != nil || !readableToo && after != nil {
		return []Line{unreadable(label, before, after)}
	}
	for _, text := range []any{before, after} {
		r.sensitive = r.sensitive || len(r.secrets.policies) > 0 && r.secrets.policies[policy.Meaning(as[string](text))]
	}
	old, current := as[object](a), as[object](b)
	var lines []Line
	for _, key := range keysOf(old, current) {
		if key != "Statement" {
			lines = append(lines, r.settings(r.secrets.name(key), old[key], current[key])...)
		}
	}
	lines = append(lines, r.statements(statementsOf(old), statementsOf(current))...)
	if len(lines) == 0 {
		return []Line{unreadable(label, before, after)}
	}
	return under(signOf(before, after), label, lines)
}

type statement struct {
	sid string
	// grants has each value of the statement, by a text that two values share only if they mean the same.
	grants map[string]grant
}

// A grant is one value in a statement, such as one action or one of a condition's values.
type grant struct {
	keys  []string
	value any
}

func statementsOf(document object) []statement {
	list, isList := document["Statement"].([]any)
	if !isList && document["Statement"] != nil {
		list = []any{document["Statement"]}
	}
	return block.Convert(list, func(value any) statement {
		s := statement{sid: as[string](as[object](value)["Sid"]), grants: map[string]grant{}}
		s.add(nil, value)
		return s
	})
}

func (s statement) add(keys []string, value any) {
	members, items := as[object](value), as[[]any](value)
	for key, member := range members {
		s.add(append(slices.Clip(keys), key), member)
	}
	for _, item := range items {
		s.add(keys, item)
	}
	if len(members)+len(items) > 0 || slices.Equal(keys, []string{"Sid"}) {
		return
	}
	alone := value
	for _, key := range slices.Backward(keys) {
		alone = object{key: alone}
	}
	document, _ := json.Marshal(object{"Statement": alone}) // It came from JSON.
	if meaning := policy.Meaning(string(document)); meaning != policy.Meaning(`{"Statement":{}}`) {
		s.grants[meaning] = grant{keys, value}
	}
}

// shared counts the values that two statements have in common.
func (s statement) shared(other statement) (count int) {
	for meaning := range s.grants {
		if _, found := other.grants[meaning]; found {
			count++
		}
	}
	return count
}

// statements pairs those that stay, then those with one Sid, then those that are most alike.
func (r reviewer) statements(before, after []statement) (lines []Line) {
	gone, added := unmatched(before, after, func(a, b statement) bool {
		return a.sid == b.sid && len(a.grants) == len(b.grants) && a.shared(b) == len(a.grants)
	})
	for _, index := range added {
		current := after[index]
		likeness := func(old int) int {
			switch {
			case before[old].sid != current.sid:
				return 0
			case current.sid != "":
				return len(current.grants) + 2
			default:
				return current.shared(before[old])
			}
		}
		sign, old := '+', statement{}
		if len(gone) > 0 {
			// Most statements share their effect, so that alone makes no pair.
			if best := slices.MaxFunc(gone, func(a, b int) int { return likeness(a) - likeness(b) }); likeness(best) > 1 {
				sign, old = '~', before[best]
				gone = slices.DeleteFunc(gone, func(index int) bool { return index == best })
			}
		}
		lines = append(lines, under(sign, r.statementName(current, index), r.grants(old, current))...)
	}
	for _, index := range gone {
		lines = append(lines, under('-', r.statementName(before[index], index), r.grants(before[index], statement{}))...)
	}
	return lines
}

func (r reviewer) statementName(s statement, index int) string {
	if s.sid == "" {
		return fmt.Sprint("statement #", index+1)
	}
	return "statement " + r.secrets.name(s.sid)
}

func (r reviewer) grants(before, after statement) []Line {
	var removed, added []Line
	only := func(of, other statement, describe func(label string, value any)) {
		for _, meaning := range slices.Sorted(maps.Keys(of.grants)) {
			if _, stays := other.grants[meaning]; !stays {
				g := of.grants[meaning]
				describe(strings.Join(block.Convert(g.keys, r.secrets.name), "."), g.value)
			}
		}
	}
	only(before, after, func(label string, value any) { removed = append(removed, r.line(label, value, nil)) })
	only(after, before, func(label string, value any) { added = append(added, r.line(label, nil, value)) })
	lines := append(removed, added...)
	elementOf := func(l Line) string { name, _, _ := strings.Cut(l.Text, ": "); return name }
	slices.SortStableFunc(lines, func(a, b Line) int { return strings.Compare(elementOf(a), elementOf(b)) })
	return lines
}
