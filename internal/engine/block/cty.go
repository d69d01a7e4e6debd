package block

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// Decode reads an object off the wire. A missing or null one gives the nil Block.
func Decode(wire *tfprotov5.DynamicValue, objectType cty.Type) (Block, error) {
	if wire == nil || len(wire.MsgPack) == 0 {
		return nil, nil
	}
	value, err := msgpack.Unmarshal(wire.MsgPack, objectType)
	if err != nil {
		return nil, fmt.Errorf("decoding a value from Terraform: %w", err)
	}
	return As[Block](FromCty(value)), nil
}

// Encode writes an object for the wire. What the Block lacks is null.
func Encode(b Block, objectType cty.Type) (*tfprotov5.DynamicValue, error) {
	data, err := msgpack.Marshal(ToCty(b, objectType), objectType)
	if err != nil {
		return nil, fmt.Errorf("encoding a value for Terraform: %w", err)
	}
	return &tfprotov5.DynamicValue{MsgPack: data}, nil
}

// FromCty turns a Terraform value into the plain values that a Block holds.
func FromCty(value cty.Value) any {
	switch t := value.Type(); {
	case !value.IsKnown():
		return Unknown
	case value.IsNull():
		return nil
	case t == cty.String:
		return value.AsString()
	case t == cty.Bool:
		return value.True()
	case t == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return number
	case t.IsObjectType():
		b := make(Block, len(t.AttributeTypes()))
		for key := range t.AttributeTypes() {
			b[key] = FromCty(value.GetAttr(key))
		}
		return b
	case t.IsMapType():
		entries := map[string]any{}
		for key, entry := range value.AsValueMap() {
			entries[key] = FromCty(entry)
		}
		return entries
	default:
		return Convert(value.AsValueSlice(), FromCty)
	}
}

// ToCty is the inverse of FromCty.
func ToCty(value any, t cty.Type) cty.Value {
	switch v := value.(type) {
	case nil:
		return cty.NullVal(t)
	case unknown:
		return cty.UnknownVal(t)
	case string:
		return cty.StringVal(v)
	case bool:
		return cty.BoolVal(v)
	case float64:
		return cty.NumberFloatVal(v)
	case Block:
		return objectToCty(v, t)
	case map[string]any:
		return mapToCty(v, t.ElementType())
	default:
		return collectionToCty(As[[]any](v), t)
	}
}

func objectToCty(b Block, t cty.Type) cty.Value {
	if b == nil {
		return cty.NullVal(t)
	}
	attributes := make(map[string]cty.Value, len(b))
	for key, attributeType := range t.AttributeTypes() {
		attributes[key] = ToCty(b[key], attributeType)
	}
	return cty.ObjectVal(attributes)
}

func mapToCty(entries map[string]any, elementType cty.Type) cty.Value {
	if len(entries) == 0 {
		return cty.MapValEmpty(elementType)
	}
	values := make(map[string]cty.Value, len(entries))
	for key, entry := range entries {
		values[key] = ToCty(entry, elementType)
	}
	return cty.MapVal(values)
}

func collectionToCty(elements []any, t cty.Type) cty.Value {
	values := Convert(elements, func(element any) cty.Value { return ToCty(element, t.ElementType()) })
	switch {
	case t.IsSetType() && len(values) == 0:
		return cty.SetValEmpty(t.ElementType())
	case t.IsSetType():
		return cty.SetVal(values)
	case len(values) == 0:
		return cty.ListValEmpty(t.ElementType())
	default:
		return cty.ListVal(values)
	}
}
