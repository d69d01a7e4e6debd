package conformance

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestEveryArgumentIsSent fails for an argument that no step sets, or whose value reaches no request.
// It creates each step a second time with one argument altered, and expects other requests. Searching
// the requests for the value would prove little, because any request may hold a true or a 1.
func TestEveryArgumentIsSent(t *testing.T) {
	eachType(t, func(t *testing.T, p *part.Part) {
		fields := fieldsOf(p)
		var inSteps map[string]list
		onStage(t, p, func(s *stage) { inSteps = valuesByPath(fields, s.steps) })
		set, sent := map[string]bool{}, map[string]bool{}
		for step := range p.Versions {
			config, usual := attemptStep(t, p, step, func(object) {})
			if _, again := attemptStep(t, p, step, func(object) {}); usual.err != nil || usual.differsFrom(again) {
				t.Fatalf("step %d must succeed by itself, with the same requests each time: %v\n%v\n%v", step+1, usual.err, usual.effects, again.effects)
			}
			for i, a := range setArguments("", fields, config) {
				if set[a.path] = true; sent[a.path] {
					continue
				}
				allRefused := true
				sent[a.path] = slices.ContainsFunc(a.alternatives(inSteps[a.path]), func(other any) bool {
					_, altered := attemptStep(t, p, step, func(config object) { setArguments("", fields, config)[i].put(other) })
					allRefused = allRefused && altered.err != nil
					return usual.differsFrom(altered)
				})
				// Some values cannot change alone, such as an action's type. They must be in a request as written.
				if written, isText := a.value().(string); allRefused && isText && strings.Contains(strings.Join(usual.effects, ""), compact(written)) {
					sent[a.path] = true
				}
			}
		}

		paths := argumentPaths("", fields)
		for _, path := range paths {
			switch excused := p.Unsent[path] != ""; {
			case sent[path] && excused:
				t.Errorf("%s reaches a request: take it out of unsent in %s.hcl", path, p.Address)
			case sent[path], excused:
			case set[path]:
				t.Errorf("%s is set, but the requests are the same with another value. Send it, or give the reason under unsent in %s.hcl", path, p.Address)
			default:
				t.Errorf("no step sets %s. Set it in %s.tf, or give the reason under unsent in %[2]s.hcl", path, p.Address)
			}
		}
		for path := range p.Unsent {
			if !slices.Contains(paths, path) {
				t.Errorf("%s.hcl lists %s under unsent, which is not an argument that needs a step", p.Address, path)
			}
		}
	})
}

// fieldsOf returns a type's schema, less the arguments that the engine handles alike for every type and those that
// exist only in Terraform. The data sources in package meta have no such schema, and are left to their own tests.
func fieldsOf(p *part.Part) map[string]*schema.Schema {
	skipped := []string{"id", "name_prefix", "region", "tags_all"}
	var fields map[string]*schema.Schema
	if !p.IsData() {
		fields, skipped = resources[p.Type()].Fields(), append(skipped, resources[p.Type()].Local...)
	} else if served := dataSources[p.Type()]; served != nil {
		fields = served.Schema
	}
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(name string, _ *schema.Schema) bool {
		return slices.Contains(skipped, name) || strings.HasSuffix(name, "_wo_version") // That one only says when to send a write-only value.
	})
	return fields
}

// argumentPaths lists the arguments that are not blocks, as "health_check.port".
func argumentPaths(prefix string, fields map[string]*schema.Schema) (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch nested, isBlock := fields[name].Elem.(*schema.Resource); {
		case !fields[name].Optional && !fields[name].Required:
		case isBlock:
			paths = append(paths, argumentPaths(prefix+name+".", nested.Schema)...)
		default:
			paths = append(paths, prefix+name)
		}
	}
	return paths
}

// An argument is one place in a configuration.
type argument struct {
	path, name string
	schema     *schema.Schema
	in         object
}

func (a argument) value() any    { return a.in[a.name] }
func (a argument) put(value any) { a.in[a.name] = value }

// allArguments returns every place in a configuration that can take a value or a block, in a fixed order.
func allArguments(prefix string, fields map[string]*schema.Schema, b object) (found []argument) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if s := fields[name]; s.Optional || s.Required {
			found = append(found, argument{prefix + name, name, s, b})
		}
		if nested, isBlock := fields[name].Elem.(*schema.Resource); isBlock {
			for _, element := range children(b, name) {
				found = append(found, allArguments(prefix+name+".", nested.Schema, element)...)
			}
		}
	}
	return found
}

// setArguments returns those that have a value and are not blocks.
func setArguments(prefix string, fields map[string]*schema.Schema, b object) []argument {
	return slices.DeleteFunc(allArguments(prefix, fields, b), func(a argument) bool {
		_, isBlock := a.schema.Elem.(*schema.Resource)
		return isBlock || slices.Contains([]string{"null", `""`, "[]", "{}"}, compact(a.value()))
	})
}

// alternatives returns other values for the argument. The provider or AWS may refuse any of them.
func (a argument) alternatives(inSteps list) list {
	others := slices.Concat(nearValues(a.schema, a.value()), inSteps)
	if a.schema.Optional && a.schema.Default == nil {
		others = append(others, nil)
	}
	return slices.DeleteFunc(others, func(other any) bool { return compact(other) == compact(a.value()) })
}

// valuesByPath collects the values that the steps give to each argument and block.
func valuesByPath(fields map[string]*schema.Schema, steps []object) map[string]list {
	values := map[string]list{}
	for _, config := range steps {
		for _, a := range allArguments("", fields, config) {
			if a.value() != nil && !slices.ContainsFunc(values[a.path], func(known any) bool { return compact(known) == compact(a.value()) }) {
				values[a.path] = append(values[a.path], a.value())
			}
		}
	}
	return values
}

var lastDigit = regexp.MustCompile(`\d(\D*)$`)

// nearValues returns values that differ a little from the given one, and that the schema accepts.
func nearValues(s *schema.Schema, value any) (near list) {
	element, _ := s.Elem.(*schema.Schema)
	switch v := value.(type) {
	case bool:
		return list{!v}
	case float64:
		near = list{v + 1, v - 1}
	case list:
		if len(v) == 0 {
			return nil
		}
		return block.Convert(nearValues(element, v[0]), func(first any) any { return append(list{first}, v[1:]...) })
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			renamed := maps.Clone(v)
			delete(renamed, key)
			renamed[key+"x"] = v[key]
			near = append(near, renamed)
		}
		return near
	case string:
		near = list{v + "x", lastDigit.ReplaceAllString(v, "2$1"), lastDigit.ReplaceAllString(v, "3$1"), "true", "false"}
		if number, err := strconv.Atoi(v); err == nil {
			near = list{strconv.Itoa(number + 1), strconv.Itoa(number - 1)}
		}
		near = append(near, allowedWords(s)...)
	}
	return acceptedBy(s, near)
}

// An attempt is a create, or a data source's read.
type attempt struct {
	// effects are the requests and, for a data source, the attributes that the configuration does not set.
	effects []string
	err     error
}

// differsFrom does not count the requests that other lacks only because it failed first.
func (a attempt) differsFrom(other attempt) bool {
	if other.err == nil {
		return !slices.Equal(a.effects, other.effects)
	}
	return slices.ContainsFunc(other.effects, func(effect string) bool { return !slices.Contains(a.effects, effect) })
}

// attemptStep creates or reads one step in a new account, after edit has changed its configuration.
func attemptStep(t *testing.T, p *part.Part, step int, edit func(config object)) (config object, a attempt) {
	onStage(t, p, func(s *stage) {
		config = tfsim.With(s.steps[step], nil)
		edit(config)
		if p.IsData() {
			var state object
			state, a.err = s.p.ReadData(p.Type(), config)
			maps.DeleteFunc(state, func(name string, _ any) bool { return s.steps[step][name] != nil })
			a.effects = append(a.effects, s.describe(state))
		} else {
			a.err = s.p.Apply(s.r, config)
		}
		for _, r := range s.w.Fake.Requests() {
			if r.Write || p.IsData() {
				a.effects = append(a.effects, r.Bucket+" "+r.Operation+" "+s.describe(sortedLists(part.WithoutToken(r.Body))))
			}
		}
	})
	slices.Sort(a.effects)
	a.effects = slices.Compact(a.effects)
	return config, a
}

// sortedLists removes the order that a request takes from a Go map.
func sortedLists(value any) any {
	switch v := value.(type) {
	case list:
		return slices.SortedFunc(slices.Values(block.Convert(v, sortedLists)), func(a, b any) int { return strings.Compare(compact(a), compact(b)) })
	case node:
		sorted := node{}
		for key, member := range v {
			sorted[key] = sortedLists(member)
		}
		return sorted
	}
	return value
}
