package plandiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/taskdefinition"
)

// notSettings are the attributes of a task definition that follow from the others.
var notSettings = []string{"arn", "arn_without_revision", "id", "revision", "tags_all", containersAttribute}

func (r reviewer) taskDefinition(i *instance) (lines []Line) {
	for _, name := range keysOf(i.before, i.after) {
		before, after := i.before[name], i.after[name]
		// A new revision leaves unknown whatever AWS fills in, and turns false into null.
		filledIn := after == unknown{} && !slices.Contains(i.forcing, name)
		if !slices.Contains(notSettings, name) && !filledIn {
			lines = append(lines, r.of(i, name).settings(name, withoutBlanks(before), withoutBlanks(after))...)
		}
	}
	lines = append(lines, r.of(i, containersAttribute).containers(i)...)
	if len(lines) == 0 && i.action == replace {
		return []Line{{Sign: '~', Text: "a new revision with the same settings"}}
	}
	return lines
}

// withoutBlanks returns nil for an argument that is not set, whichever way state spells that.
func withoutBlanks(value any) any {
	switch typed := value.(type) {
	case []any:
		value = block.Convert(typed, withoutBlanks)
	case object:
		set := object{}
		for key, member := range typed {
			if member = withoutBlanks(member); member != nil {
				set[key] = member
			}
		}
		value = set
	}
	if isEmpty(value) || value == false || isZero(value) {
		return nil
	}
	return value
}

func (r reviewer) containers(i *instance) (lines []Line) {
	before, readable := containersOf(i.before)
	after, readableToo := containersOf(i.after)
	if !readable || !readableToo {
		if a, b := i.before[containersAttribute], i.after[containersAttribute]; !jsondoc.Equal(a, b) {
			return []Line{unreadable(containersAttribute, a, b)}
		}
		return nil
	}
	for _, name := range keysOf(before, after) {
		lines = append(lines, under(signOf(before[name], after[name]), "container "+r.secrets.name(name), r.settings("", before[name], after[name]))...)
	}
	return lines
}

// containersOf returns the containers by name, without AWS's defaults.
func containersOf(definition object) (byName object, readable bool) {
	text, isText := definition[containersAttribute].(string)
	if !isText {
		return nil, definition[containersAttribute] == nil
	}
	meaning := taskdefinition.Meaning(text, as[string](definition["network_mode"]))
	document, _ := parseDocument(meaning)
	list, isList := document.([]any)
	byName = object{}
	for index, container := range block.Convert(list, as[object]) {
		name := as[string](container["name"])
		if byName[name] != nil {
			name = fmt.Sprint(name, "#", index+1)
		}
		delete(container, "name")
		byName[name] = container
	}
	return byName, isList || meaning == "null"
}

// namedLists are a container's lists of names with one value each.
var namedLists = map[string]struct{ noun, value string }{
	"environment":                    {"variable", "value"},
	"secrets":                        {"secret", "valueFrom"},
	"logConfiguration.secretOptions": {"log secret", "valueFrom"},
}

// settings returns a line for each value that differs, at any depth.
func (r reviewer) settings(label string, before, after any) (lines []Line) {
	oldList, newList := as[[]any](before), as[[]any](after)
	switch named, isNamed := namedLists[label]; {
	case jsondoc.Equal(before, after):
	case isNamed && both[[]any](before, after):
		a, b := valuesByName(oldList, named.value), valuesByName(newList, named.value)
		for _, name := range keysOf(a, b) {
			if !jsondoc.Equal(a[name], b[name]) {
				lines = append(lines, r.line(named.noun+" "+r.secrets.name(name), a[name], b[name]))
			}
		}
	case both[object](before, after):
		a, b := as[object](before), as[object](after)
		for _, key := range keysOf(a, b) {
			lines = append(lines, r.settings(strings.TrimPrefix(label+"."+r.secrets.name(key), "."), a[key], b[key])...)
		}
	case both[[]any](before, after) && both[object](element(before, 0), element(after, 0)):
		lines = r.objectLists(label, oldList, newList)
	default:
		lines = []Line{r.line(label, before, after)}
	}
	return lines
}

// valuesByName keeps the last value of a name, as ECS does.
func valuesByName(list []any, member string) object {
	values := object{}
	for _, entry := range block.Convert(list, as[object]) {
		name := as[string](entry["name"])
		if values[name] = entry[member]; entry[member] == nil {
			values[name] = ""
		}
	}
	return values
}

// objectLists leaves out the objects that stay, wherever they move, and pairs the others in order.
func (r reviewer) objectLists(label string, before, after []any) (lines []Line) {
	gone, added := unmatched(before, after, jsondoc.Equal)
	if len(gone)+len(added) == 0 {
		return []Line{{Sign: '~', Text: label + ": in another order"}}
	}
	for n := range max(len(gone), len(added)) {
		var a, b any
		var index int
		if n < len(gone) {
			index, a = gone[n], before[gone[n]]
		}
		if n < len(added) {
			index, b = added[n], after[added[n]]
		}
		lines = append(lines, r.settings(fmt.Sprintf("%s[%d]", label, index), a, b)...)
	}
	return lines
}
