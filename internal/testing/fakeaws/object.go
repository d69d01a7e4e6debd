package fakeaws

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// Object is a decoded request or reply. Documents are kept in this form, not in
// structs, so that a member which the fake has never heard of is stored too.
type Object = map[string]any

// member returns the value at a path of keys, or the zero T if there is no T there.
func member[T any](o Object, path ...string) T {
	var value any = o
	for _, key := range path {
		parent, _ := value.(Object)
		value = parent[key]
	}
	typed, _ := value.(T)
	return typed
}

func text(o Object, path ...string) string   { return member[string](o, path...) }
func object(o Object, path ...string) Object { return member[Object](o, path...) }
func texts(o Object, path ...string) []string {
	return elements[string](member[[]any](o, path...))
}
func objects(o Object, path ...string) []Object {
	return elements[Object](member[[]any](o, path...))
}

func elements[T any](list []any) []T {
	var typed []T
	for _, element := range list {
		if v, ok := element.(T); ok {
			typed = append(typed, v)
		}
	}
	return typed
}

// number reads an integer in whichever form its protocol, or a test, gave it.
func number(o Object, key string) int {
	var n int
	switch v := o[key].(type) {
	case int:
		n = v
	case float64:
		n = int(v)
	case json.Number:
		n, _ = strconv.Atoi(string(v))
	case string:
		n, _ = strconv.Atoi(v)
	}
	return n
}

// listOf converts items to the only kind of list that an Object holds.
func listOf[T, E any](items []T, convert func(T) E) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func itself[T any](v T) T { return v }

// withDefaults adds the members of defaults that o lacks.
func withDefaults(o, defaults Object) Object {
	for key, value := range defaults {
		if o[key] == nil {
			o[key] = value
		}
	}
	return o
}

// pick returns those of the named members that o has.
func pick(o Object, keys ...string) Object {
	picked := Object{}
	for _, key := range keys {
		if o[key] != nil {
			picked[key] = o[key]
		}
	}
	return picked
}

// withoutBlanks drops the empty strings, which AWS leaves out of most replies.
func withoutBlanks(o Object) Object {
	maps.DeleteFunc(o, func(_ string, value any) bool { return value == "" })
	return o
}

func clone(o Object) Object {
	copied := make(Object, len(o))
	for key, value := range o {
		copied[key] = cloneValue(value)
	}
	return copied
}

func cloneValue(value any) any {
	switch v := value.(type) {
	case Object:
		return clone(v)
	case []any:
		return listOf(v, cloneValue)
	}
	return value
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}

// pairs lists a map the way AWS lists tags and attributes.
func pairs(m map[string]string, keyName, valueName string) []any {
	return listOf(sortedKeys(m), func(key string) Object { return Object{keyName: key, valueName: m[key]} })
}

// page cuts up to size keys from a sorted list. The token is the first key of the next page.
func (c *call) page(keys []string, token string, size int) (items []string, next string) {
	if longest := c.settings.LongestPage; longest > 0 {
		size = min(size, longest)
	}
	start, _ := slices.BinarySearch(keys, token)
	if keys = keys[start:]; len(keys) > size {
		return keys[:size], keys[size]
	}
	return keys, ""
}

// pageSize reads the page size under key, and reports whether it is allowed.
func pageSize(in Object, key string, usual, most int) (int, bool) {
	if in[key] == nil {
		return usual, true
	}
	size := number(in, key)
	return size, size >= 1 && size <= most
}

// countdown spends one poll, and reports whether there was none left to spend.
func countdown(polls *int) (finished bool) {
	if *polls <= 0 {
		return true
	}
	*polls--
	return false
}

// where returns the items that pass a test, in a new slice.
func where[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}

// without returns a shallow copy of o that lacks the named members.
func without(o Object, keys ...string) Object {
	rest := maps.Clone(o)
	for _, key := range keys {
		delete(rest, key)
	}
	return rest
}

// allows reports whether a value passes a filter, which an empty list leaves open.
func allows(filter []string, value string) bool {
	return len(filter) == 0 || slices.Contains(filter, value)
}

// matches reports whether o agrees with the request in those of the named members that the request has.
func matches(o, request Object, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return request[key] != nil && request[key] != o[key] })
}

// paging is how a service names and limits the pages of a list.
type paging struct {
	sizeKey, tokenKey, nextKey string
	usual, most                int
	// refusal is the error code for a page size that is out of range.
	refusal string
}

// list answers with one page of the items, in the order of their keys.
func (p paging) list(c *call, name string, items map[string]any) (Object, error) {
	size, ok := pageSize(c.in, p.sizeKey, p.usual, p.most)
	if !ok {
		return nil, refuse(p.refusal, "%s must be between 1 and %d", p.sizeKey, p.most)
	}
	keys, next := c.page(sortedKeys(items), text(c.in, p.tokenKey), size)
	return withoutBlanks(Object{name: listOf(keys, func(key string) any { return items[key] }), p.nextKey: next}), nil
}
