package tfsim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

var valueTypes sync.Map

func valueType(s *tfprotov5.SchemaBlock) cty.Type {
	cached, _ := valueTypes.Load(s)
	if t, found := cached.(cty.Type); found {
		return t
	}
	t := toCtyType(s.ValueType())
	valueTypes.Store(s, t)
	return t
}

func toCtyType(t tftypes.Type) cty.Type { return must(ctyjson.UnmarshalType(must(json.Marshal(t)))) }

// encode writes a configuration as Terraform would: a repeated block that is left out is an empty list.
func encode(s *tfprotov5.SchemaBlock, config block.Block) *tfprotov5.DynamicValue {
	return must(block.Encode(complete(s, block.As[block.Block](block.Plain(config))), valueType(s)))
}

func complete(s *tfprotov5.SchemaBlock, b block.Block) block.Block {
	for _, nested := range s.BlockTypes {
		value := b[nested.TypeName]
		if nested.Nesting == tfprotov5.SchemaNestedBlockNestingModeSingle || block.IsUnknown(value) {
			continue
		}
		b[nested.TypeName] = block.Convert(block.As[[]any](value), func(element any) any {
			return complete(nested.Block, block.As[block.Block](element))
		})
	}
	for name := range b {
		if !valueType(s).HasAttribute(name) {
			panic("the schema has no argument " + name)
		}
	}
	return b
}

func decode(s *tfprotov5.SchemaBlock, wire *tfprotov5.DynamicValue) block.Block {
	return must(block.Decode(wire, valueType(s)))
}

// compatible applies Terraform's rule for a final plan: it may only fill in what the first left unknown.
func compatible(path string, t cty.Type, first, final any) error {
	if block.IsUnknown(first) || reflect.DeepEqual(first, final) {
		return nil
	}
	mismatch := fmt.Errorf("inconsistent final plan: %s was %#v, but now %#v", path, first, final)
	if first == nil || final == nil || block.IsUnknown(final) || t.IsPrimitiveType() {
		return mismatch
	}

	var problems []error
	switch {
	case t.IsObjectType():
		for name, attributeType := range t.AttributeTypes() {
			problems = append(problems, compatible(path+"."+name, attributeType, block.As[block.Block](first)[name], block.As[block.Block](final)[name]))
		}
	case t.IsMapType():
		before, after := block.As[map[string]any](first), block.As[map[string]any](final)
		if !slices.Equal(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))) {
			return mismatch
		}
		for key := range before {
			problems = append(problems, compatible(path+"."+key, t.ElementType(), before[key], after[key]))
		}
	case t.IsListType():
		before, after := block.As[[]any](first), block.As[[]any](final)
		if len(before) != len(after) {
			return mismatch
		}
		for i := range before {
			problems = append(problems, compatible(fmt.Sprintf("%s[%d]", path, i), t.ElementType(), before[i], after[i]))
		}
	case !compatibleSets(t.ElementType(), block.As[[]any](first), block.As[[]any](final)):
		return mismatch
	}
	return errors.Join(problems...)
}

// compatibleSets lets a set shrink, as unknown elements may turn out equal, but not grow.
func compatibleSets(t cty.Type, first, final []any) bool {
	for _, before := range first {
		if !slices.ContainsFunc(final, func(after any) bool { return compatible("", t, before, after) == nil }) {
			return false
		}
	}
	for _, after := range final {
		if !slices.ContainsFunc(first, func(before any) bool { return compatible("", t, before, after) == nil }) {
			return false
		}
	}
	return len(final) <= len(first)
}
