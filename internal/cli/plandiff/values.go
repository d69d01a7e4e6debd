package plandiff

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/taskdefinition"
)

const containersAttribute = "container_definitions"

// laterArguments are those that stock gained after the release that we match. An output that holds a whole resource has them on our side only.
var laterArguments = []string{"enable_prefix_for_ipv6_source_nat", "ip_address_type", "target_type", "timeout_configuration"}

// A path is a place in an instance's value.
type path struct {
	attribute string
	// schema has only names from the provider's schema, and no index. Inner has the keys that the user chose too.
	schema string
	inner  []any
	// inSchema holds until the path enters a map or a document.
	inSchema   bool
	inDocument bool
}

func (p path) index(i int) path {
	p.inner = append(slices.Clip(p.inner), i)
	return p
}

// key enters a block's attribute, or a map's entry. In a plan, blocks are the objects that lists hold.
func (p path) key(name string) path {
	_, inList := element(p.inner, max(len(p.inner)-1, 0)).(int)
	if p.inSchema = p.inSchema && inList; p.inSchema {
		p.schema += "." + name
	}
	p.inner = append(slices.Clip(p.inner), name)
	return p
}

func (p path) text(s secrets) string {
	text := p.attribute
	for _, step := range p.inner {
		if name, isKey := step.(string); isKey {
			text += "." + s.name(name)
		} else {
			text += fmt.Sprintf("[%d]", step)
		}
	}
	return text
}

// A mismatch is a place where stock's value and ours differ in more than form.
type mismatch struct {
	at          path
	stock, ours any
}

// saysTheSame holds where the values differ only in how much each says. Stock's SDK writes 0, false or a block of those
// for much that is not set, and leaves a whole collection unknown that is empty or holds an unknown.
//
// Such a mismatch is shown only if it is deliberate, or may explain another action.
func (m mismatch) saysTheSame() bool {
	isOpen := func(value any) bool { return isBlank(value) || hasUnknown(value) }
	// The nested values of an output are mostly those of a whole resource.
	if m.at.inDocument || !m.at.inSchema && (len(m.at.inner) == 0 || m.stock == "" || m.ours == "") {
		return false
	}
	return isBlank(m.stock) && isBlank(m.ours) || m.stock == unknown{} && isOpen(m.ours) || m.ours == unknown{} && isOpen(m.stock)
}

// isBlank holds for a zero value, and for blocks that hold nothing else.
func isBlank(value any) bool {
	blocks, isList := value.([]any)
	if !isList {
		return isEmpty(value) || value == false || isZero(value)
	}
	return !slices.ContainsFunc(blocks, func(item any) bool {
		members, isBlock := item.(object)
		return !isBlock || slices.ContainsFunc(slices.Collect(maps.Values(members)), func(member any) bool { return !isBlank(member) })
	})
}

func hasUnknown(value any) (found bool) {
	jsondoc.Walk("", value, func(_ jsondoc.Path, inner any) { found = found || inner == unknown{} })
	return found
}

// mismatches compares two objects. An attribute that only one provider's schema has is left out:
// had the configuration set it, the other plan would have failed.
func mismatches(stock, ours object, ofAWS bool) (found []mismatch) {
	w := valueWalk{networkMode: as[string](ours["network_mode"])}
	for _, name := range keysOf(stock, ours) {
		if inBoth(name, stock, ours) {
			found = append(found, w.compare(path{attribute: name, schema: name, inSchema: ofAWS}, stock[name], ours[name])...)
		}
	}
	return found
}

type valueWalk struct{ networkMode string }

func (w valueWalk) compare(at path, stock, ours any) (found []mismatch) {
	if isEmpty(stock) && isEmpty(ours) || reflect.DeepEqual(stock, ours) {
		return nil
	}
	whole := []mismatch{{at, stock, ours}}
	switch {
	case both[string](stock, ours) && stock != nil && ours != nil:
		return w.compareTexts(at, as[string](stock), as[string](ours))
	case both[object](stock, ours):
		a, b := as[object](stock), as[object](ours)
		for _, key := range keysOf(a, b) {
			switch inner := at.key(key); {
			case !inBoth(key, a, b) && (inner.inSchema || a[key] == nil && slices.Contains(laterArguments, key)):
			case !inBoth(key, a, b) && at.inSchema && (a[key] == "" || b[key] == ""): // A tag with an empty value is a tag.
				found = append(found, mismatch{inner, a[key], b[key]})
			default:
				found = append(found, w.compare(inner, a[key], b[key])...)
			}
		}
		return found
	case both[[]any](stock, ours):
		a, b := as[[]any](stock), as[[]any](ours)
		if len(a) != len(b) {
			return whole
		}
		for i := range a {
			found = append(found, w.compare(at.index(i), a[i], b[i])...)
		}
		// Terraform orders a set by its elements, so a difference of form can reorder one. Equal elements in another order are a list's.
		matters := func(m mismatch) bool { return !m.saysTheSame() }
		sameInForm := func(x, y any) bool { return !slices.ContainsFunc(w.compare(at.index(0), x, y), matters) }
		if slices.ContainsFunc(found, matters) && isPermutation(a, b, sameInForm) && !isPermutation(a, b, reflect.DeepEqual) {
			return nil
		}
		return found
	case jsondoc.Equal(stock, ours):
		return nil
	default:
		return whole
	}
}

// compareTexts looks inside JSON documents, by the rules that the provider has for them.
func (w valueWalk) compareTexts(at path, stock, ours string) []mismatch {
	whole := []mismatch{{at, stock, ours}}
	if at.schema == containersAttribute {
		stock, ours = taskdefinition.Meaning(stock, w.networkMode), taskdefinition.Meaning(ours, w.networkMode)
	}
	if a, err := time.Parse(time.RFC3339, stock); err == nil && at.inSchema {
		if b, err := time.Parse(time.RFC3339, ours); err == nil && a.Equal(b) {
			return nil
		}
	}
	a, isDocument := parseDocument(stock)
	b, isDocumentToo := parseDocument(ours)
	switch {
	case !isDocument || !isDocumentToo:
		return whole
	case jsondoc.Equal(a, b), isPolicy(a) && policy.Equal(stock, ours):
		return nil
	}
	at.inSchema, at.inDocument = false, true
	if found := w.compare(at, a, b); len(found) > 0 {
		return found
	}
	return whole // In a document, null and empty may mean different things.
}

// parseDocument reads a text that is a JSON object or list.
func parseDocument(text string) (any, bool) {
	if strings.IndexAny(jsondoc.Trim(text), "{[") != 0 {
		return nil, false
	}
	document, err := jsondoc.Parse(text)
	return document, err == nil
}

func isPolicy(document any) bool { return as[object](document)["Statement"] != nil }

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case object:
		return len(value) == 0
	default:
		return value == nil || value == ""
	}
}

// as returns the zero value for a value of another type. A plan is a user's file, and may hold anything anywhere.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// both reports whether two values are of one type, taking null for an empty value of it.
func both[T any](a, b any) bool {
	_, isA := a.(T)
	_, isB := b.(T)
	return (isA || a == nil) && (isB || b == nil)
}

func keysOf[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

func inBoth(key string, a, b object) bool {
	_, inA := a[key]
	_, inB := b[key]
	return inA && inB
}

func isPermutation(a, b []any, same func(x, y any) bool) bool {
	onlyA, onlyB := unmatched(a, b, same)
	return len(onlyA)+len(onlyB) == 0
}

// unmatched pairs off the elements that are the same, and returns the indexes of those that are left.
func unmatched[T any](a, b []T, same func(x, y T) bool) (onlyA, onlyB []int) {
	for j := range b {
		onlyB = append(onlyB, j)
	}
	for i := range a {
		if match := slices.IndexFunc(onlyB, func(j int) bool { return same(a[i], b[j]) }); match >= 0 {
			onlyB = slices.Delete(onlyB, match, match+1)
		} else {
			onlyA = append(onlyA, i)
		}
	}
	return onlyA, onlyB
}
