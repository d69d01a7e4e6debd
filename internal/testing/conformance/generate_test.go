package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// generator makes configurations by walking a schema, so a new argument is covered without a word here.
type generator struct {
	*rand.Rand
	// choices has the values of the arguments that must name something real, by path.
	choices map[string]list
}

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g generator) pick(values list) any { return values[g.IntN(len(values))] }

var (
	word        = regexp.MustCompile(`[\w.:-]+`)
	someStrings = list{"one", "two words", "0", "7", `{"Statement": [1, 2.5], "b": null}`, "arn:aws:iam::123456789012:role/one", "arn:aws:iam::123456789012:role/two"}
	someNumbers = list{0.0, 1.0, 3.0, 100.0, 150.0}
)

// candidates are the values that the schema accepts for a string, number or bool.
func (g generator) candidates(path string, element *schema.Schema) list {
	if values, found := g.choices[path]; found {
		return values
	}
	values := someStrings
	switch element.Type {
	case schema.TypeBool:
		return list{true, false}
	case schema.TypeFloat:
		return list{3.0, 12.5, 33.3}
	case schema.TypeInt:
		values = someNumbers
	}
	if accepted := acceptedBy(element, values); len(accepted) > 0 {
		return accepted
	}
	if words := allowedWords(element); len(words) > 0 {
		return words
	}
	return values // The plan must refuse them by name.
}

// allowedWords returns the values of an enumeration, which its validator names when it refuses another.
func allowedWords(s *schema.Schema) list {
	if s.Type != schema.TypeString {
		return nil
	}
	return acceptedBy(s, block.As[list](block.Plain(word.FindAllString(fmt.Sprint(refusals(s, "?")), -1))))
}

func acceptedBy(s *schema.Schema, values list) list {
	return slices.DeleteFunc(slices.Clone(values), func(value any) bool { return len(refusals(s, value)) > 0 })
}

func refusals(s *schema.Schema, value any) (problems []error) {
	if number, is := value.(float64); is && s.Type != schema.TypeFloat {
		value = int(number)
	}
	if s.ValidateFunc != nil {
		_, problems = s.ValidateFunc(value, "")
	}
	if s.ValidateDiagFunc != nil && s.ValidateDiagFunc(value, nil).HasError() {
		problems = append(problems, errors.New("refused"))
	}
	return problems
}

// block varies like, if there is one, so that pairs of configurations have much in common.
func (g generator) block(path string, fields map[string]*schema.Schema, like object) object {
	b := object{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch s := fields[name]; {
		case !s.Optional && !s.Required, path == "" && (name == "id" || name == "tags_all"):
		case like != nil && (g.chance(70) || s.ForceNew && g.chance(90)):
			b[name] = block.Plain(like[name])
		case s.Required || g.chance(60):
			b[name] = g.value(path+name, s, like[name])
		}
	}
	return b
}

func (g generator) value(path string, s *schema.Schema, like any) any {
	least, most := 0, cmp.Or(s.MaxItems, 2)
	if s.Required || s.MaxItems == 1 {
		least = 1
	}
	count := least + g.IntN(min(most, 2)-least+1)

	switch element := s.Elem.(type) {
	case *schema.Resource:
		blocks, before := make(list, count), block.As[list](like)
		for i := range blocks {
			var model object
			if len(before) > 0 && g.chance(80) {
				model = block.As[object](g.pick(before))
			}
			blocks[i] = g.block(path+".", element.Schema, model)
		}
		return blocks
	case *schema.Schema:
		values := slices.Clone(g.candidates(path, element))
		g.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		if s.Type != schema.TypeMap {
			return values[:min(count, len(values))]
		}
		entries := map[string]any{}
		for _, value := range values[:min(count, len(values))] {
			entries[block.As[string](g.pick(list{"a", "b", "c"}))] = g.pick(list{value, value, value, "", nil})
		}
		return entries
	default:
		return g.pick(g.candidates(path, s))
	}
}

// vary returns a copy of a configuration with up to three arguments or blocks changed, at any depth.
// Each is removed, or gets a value from a step, one near its own, or one from the schema.
func (g generator) vary(fields map[string]*schema.Schema, config object, inSteps map[string]list) object {
	varied := tfsim.With(config, nil)
	for range 1 + g.IntN(3) {
		places := allArguments("", fields, varied)
		a := places[g.IntN(len(places))]
		_, isBlock := a.schema.Elem.(*schema.Resource)
		switch {
		case strings.Contains(a.name, "deletion_protection"): // A later change may be a replacement.
		case a.schema.Optional && a.value() != nil && g.chance(30):
			delete(a.in, a.name)
		case len(inSteps[a.path]) > 0 && g.chance(40):
			a.put(block.Plain(g.pick(inSteps[a.path])))
		case !isBlock && len(nearValues(a.schema, a.value())) > 0 && g.chance(50):
			a.put(g.pick(nearValues(a.schema, a.value())))
		default:
			a.put(g.value(a.path, a.schema, a.value()))
		}
	}
	for name, field := range fields { // A write-only value is sent only with a new version.
		if version, has := varied[name+"_version"].(float64); has && field.WriteOnly && varied[name] != config[name] {
			varied[name+"_version"] = version + 1
		}
	}
	return varied
}

// hide makes random parts of a configuration unknown, those that turn out null included.
func (g generator) hide(fields map[string]*schema.Schema, b object, percent int) object {
	hidden := block.As[object](block.Plain(b))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		s := fields[name]
		nested, isBlock := s.Elem.(*schema.Resource)
		switch {
		case !s.Optional && !s.Required, name == "id", name == "tags_all":
			continue
		// Terraform itself refuses an unknown value beside one that it excludes, or without one that it needs.
		case b[name] == nil && len(s.ConflictsWith)+len(s.ExactlyOneOf)+len(s.RequiredWith) > 0:
			continue
		case g.chance(percent) && (!s.ForceNew || g.chance(20)):
			hidden[name] = block.Unknown
			continue
		}
		switch value := hidden[name].(type) {
		case list:
			for i := range value {
				if isBlock {
					value[i] = g.hide(nested.Schema, block.As[object](value[i]), percent)
				} else if g.chance(percent) {
					value[i] = block.Unknown
				}
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if g.chance(percent) {
					value[key] = block.Unknown
				}
			}
		}
	}
	return hidden
}

// blanks lists every way to empty one part of a configuration. Each edits it and gives the part's name.
func blanks(fields map[string]*schema.Schema, b object) (edits []func() string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		s := fields[name]
		set := func(value any) { edits = append(edits, func() string { b[name] = value; return name }) }
		nested, isBlock := s.Elem.(*schema.Resource)
		elements, _ := b[name].(list)
		switch {
		case !s.Optional && !s.Required, name == "id":
		case isBlock:
			for _, element := range elements {
				edits = append(edits, blanks(nested.Schema, block.As[object](element))...)
			}
			if len(elements) > 0 {
				set(list{object{}})
			}
		case s.Type == schema.TypeString:
			set("")
		case len(elements) > 0:
			set(list{})
			set(append(slices.Clone(elements), ""))
			set(append(slices.Clone(elements), nil))
		}
	}
	return edits
}
