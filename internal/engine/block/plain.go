package block

import (
	"fmt"
	"reflect"
	"time"
)

// Plain turns what a flattener returns (the AWS SDK's pointers, enums, typed slices and maps)
// into the values that a Block holds. A nil pointer becomes nil.
func Plain(value any) any {
	switch v := value.(type) {
	case nil, unknown:
		return v
	case Block:
		b := make(Block, len(v))
		for key, element := range v {
			b[key] = Plain(element)
		}
		return b
	}

	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		}
		return Plain(v.Elem().Interface())
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return v.Bool()
	case reflect.Int, reflect.Int32, reflect.Int64:
		return float64(v.Int())
	case reflect.Float64:
		return v.Float()
	case reflect.Slice:
		elements := make([]any, v.Len())
		for i := range elements {
			elements[i] = Plain(v.Index(i).Interface())
		}
		return elements
	case reflect.Map:
		entries := make(map[string]any, v.Len())
		for key, entry := range v.Seq2() {
			entries[key.String()] = Plain(entry.Interface())
		}
		return entries
	default:
		panic(fmt.Sprintf("a block cannot hold a %T", value))
	}
}

// Time flattens a time as RFC 3339 in UTC, or as "" if there is none.
func Time(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
