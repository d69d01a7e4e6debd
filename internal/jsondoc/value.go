package jsondoc

import (
	"encoding/json"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Describe names the kind of a parsed value, for a message.
func Describe(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	case string:
		return "a string"
	case bool:
		return "a boolean"
	default:
		return "a number"
	}
}

// IsEncodedTwice reports whether a parsed value is a string that itself holds a JSON object or list.
func IsEncodedTwice(value any) bool {
	text, _ := value.(string)
	return strings.IndexAny(strings.TrimLeft(text, padding+`"`), "{[") == 0
}

// ErrEncodedTwice is the error for a document of which IsEncodedTwice holds.
var ErrEncodedTwice = errors.New("the document is encoded twice: it is a JSON string that holds JSON; remove the jsonencode around text that is JSON already")

// Equal compares two parsed values. Numbers are compared by their exact value, so 1.0 equals 1.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case json.Number:
		b, ok := b.(json.Number)
		x, okA := new(big.Rat).SetString(a.String())
		y, okB := new(big.Rat).SetString(b.String())
		return ok && (a == b || okA && okB && x.Cmp(y) == 0)
	default:
		return a == b
	}
}

// Walk visits a parsed value and everything inside it, with its place, in a stable order.
func Walk(at Path, value any, visit func(at Path, value any)) {
	visit(at, value)
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			Walk(at.Index(i), item, visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			Walk(at.Key(key), value[key], visit)
		}
	}
}
