// Package block holds a configuration, a plan or a state as plain Go values, and reads them
// in a way that no configuration can make panic.
package block

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Block is a resource or one of its nested blocks. Each value is nil, Unknown, a string, a bool,
// a float64, a map[string]any, a Block, or an []any for a list or a set.
//
// The nil Block has nothing set. The readers treat an unknown value as unset: at apply, only
// what AWS is about to fill in is still unknown.
type Block map[string]any

type unknown struct{}

// Unknown stands for a value that is known only after apply.
var Unknown any = unknown{}

// IsUnknown reports whether the value itself is unknown.
func IsUnknown(value any) bool {
	_, is := value.(unknown)
	return is
}

// HasUnknown reports whether the value or any part of it is unknown.
func HasUnknown(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, HasUnknown)
	case Block:
		return HasUnknown(map[string]any(v))
	case map[string]any:
		return HasUnknown(slices.Collect(maps.Values(v)))
	}
	return IsUnknown(value)
}

// As returns the value as a T, or the zero T when it is null or unknown.
// It panics on any other type: only our own code can cause that, and a silent zero
// would be sent to AWS as if the user had written it.
func As[T any](value any) T {
	v, ok := value.(T)
	if !ok && value != nil && !IsUnknown(value) {
		panic(fmt.Sprintf("block holds a %T where a %T is wanted", value, v))
	}
	return v
}

// Get returns the value under key. It panics on a key that the schema lacks.
func (b Block) Get(key string) any {
	value, ok := b[key]
	if !ok && b != nil {
		panic(fmt.Sprintf("block has no argument %q", key))
	}
	return value
}

// String returns a string, or "" when it is unset.
func (b Block) String(key string) string { return As[string](b.Get(key)) }

// StringPointer returns nil when the argument is unset or empty.
func (b Block) StringPointer(key string) *string {
	if s := b.String(key); s != "" {
		return &s
	}
	return nil
}

// Bool returns false when the argument is unset.
func (b Block) Bool(key string) bool { return As[bool](b.Get(key)) }

// Int returns 0 when the argument is unset.
func (b Block) Int(key string) int32 { return int32(As[float64](b.Get(key))) }

// Float returns nil when the argument is unset. A written 0 is a value.
func (b Block) Float(key string) *float64 {
	if f, ok := b.Get(key).(float64); ok {
		return &f
	}
	return nil
}

// Int32 returns nil when the argument is unset. A written 0 is a value.
// It also reads the numbers that the schema keeps as strings.
func (b Block) Int32(key string) *int32 {
	switch v := b.Get(key).(type) {
	case float64:
		return new(int32(v))
	case string:
		if n, err := strconv.ParseInt(v, 10, 32); err == nil {
			return new(int32(n))
		}
	}
	return nil
}

// Positive is Int32 for a quantity that AWS never lets be 0, such as a volume's size.
// State writes "none" as 0 there, and so does a configuration generated from state.
func (b Block) Positive(key string) *int32 {
	if n := b.Int(key); n != 0 {
		return &n
	}
	return nil
}

// Strings returns a list or set of strings. It is never nil: AWS reads an empty list as "clear".
func (b Block) Strings(key string) []string { return elements[string](b, key) }

// Blocks returns the nested blocks under key.
func (b Block) Blocks(key string) []Block { return elements[Block](b, key) }

// Child returns the first nested block under key, or nil.
func (b Block) Child(key string) Block {
	if blocks := b.Blocks(key); len(blocks) > 0 {
		return blocks[0]
	}
	return nil
}

// Map returns a map of strings without its null entries, or nil when there are none.
func (b Block) Map(key string) map[string]string {
	var result map[string]string
	for k, v := range As[map[string]any](b.Get(key)) {
		if s, ok := v.(string); ok {
			if result == nil {
				result = map[string]string{}
			}
			result[k] = s
		}
	}
	return result
}

func elements[T any](b Block, key string) []T {
	return Convert(As[[]any](b.Get(key)), As[T])
}

// One expands the block under key, or returns nil when there is none.
func One[T any](b Block, key string, expand func(Block) T) *T {
	if child := b.Child(key); child != nil {
		return new(expand(child))
	}
	return nil
}

// Each expands every block under key. Like Strings, it never returns nil.
func Each[T any](b Block, key string, expand func(Block) T) []T {
	return Convert(b.Blocks(key), expand)
}

// Convert maps a slice to a new one that is never nil.
func Convert[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, element := range from {
		to[i] = convert(element)
	}
	return to
}

// From flattens an optional part of a reply into a list of no or one block.
func From[T any](part *T, flatten func(T) Block) []Block {
	if part == nil {
		return nil
	}
	return []Block{flatten(*part)}
}

// NilIfEmpty leaves a list out of a request. In an update, AWS takes that for "keep" and [] for "clear".
func NilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

// Enums returns a list or set of strings as one of the AWS SDK's enum types.
func Enums[T ~string](b Block, key string) []T {
	return Convert(b.Strings(key), func(text string) T { return T(text) })
}
