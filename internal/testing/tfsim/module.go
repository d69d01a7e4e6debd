package tfsim

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// A Module evaluates Terraform's language, one block after another. It has no count, for_each or dynamic.
type Module struct {
	// scope nests maps by the steps of an address, down to a cty.Value.
	scope map[string]any
}

var functions = map[string]function.Function{
	"concat": stdlib.ConcatFunc, "format": stdlib.FormatFunc, "join": stdlib.JoinFunc, "jsonencode": stdlib.JSONEncodeFunc,
	"merge": stdlib.MergeFunc, "slice": stdlib.SliceFunc, "split": stdlib.SplitFunc,
}

// NewModule returns a module that has only its variables.
func NewModule(variables map[string]any) *Module {
	m := &Module{scope: map[string]any{}}
	m.Define("var", variables)
	return m
}

// Define lets later blocks refer to a value, such as a resource's state, by an address.
func (m *Module) Define(address string, value any) {
	var parsed ctyjson.SimpleJSONValue
	if err := json.Unmarshal(must(json.Marshal(value)), &parsed); err != nil {
		panic(err)
	}
	m.define(address, parsed.Value)
}

func (m *Module) define(address string, value cty.Value) {
	steps, scope := strings.Split(address, "."), m.scope
	for _, step := range steps[:len(steps)-1] {
		if scope[step] == nil {
			scope[step] = map[string]any{}
		}
		scope = block.As[map[string]any](scope[step])
	}
	scope[steps[len(steps)-1]] = value
}

func members(scope map[string]any) map[string]cty.Value {
	values := map[string]cty.Value{}
	for name, member := range scope {
		if value, isLeaf := member.(cty.Value); isLeaf {
			values[name] = value
		} else {
			values[name] = cty.ObjectVal(members(block.As[map[string]any](member)))
		}
	}
	return values
}

func (m *Module) evaluate(attribute *hclsyntax.Attribute) (cty.Value, error) {
	value, diags := attribute.Expr.Value(&hcl.EvalContext{Variables: members(m.scope), Functions: functions})
	if diags.HasErrors() {
		return value, diags
	}
	return value, nil
}

// DefineLocals evaluates a locals block, from top to bottom.
func (m *Module) DefineLocals(locals *hclsyntax.Block) error {
	byPosition := func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte }
	for _, attribute := range slices.SortedFunc(maps.Values(locals.Body.Attributes), byPosition) {
		value, err := m.evaluate(attribute)
		if err != nil {
			return err
		}
		m.define("local."+attribute.Name, value)
	}
	return nil
}

// Config evaluates a resource or data block.
func (m *Module) Config(b *hclsyntax.Block) (block.Block, error) {
	s := schemas().ResourceSchemas[b.Labels[0]]
	if b.Type == "data" {
		s = schemas().DataSourceSchemas[b.Labels[0]]
	}
	if s == nil {
		return nil, fmt.Errorf("%s: the provider does not serve %s", b.DefRange(), b.Labels[0])
	}
	return m.body(b.Body, s.Block)
}

func (m *Module) body(body *hclsyntax.Body, s *tfprotov5.SchemaBlock) (block.Block, error) {
	config := block.Block{}
	for name, attribute := range body.Attributes {
		if name == "depends_on" {
			continue
		}
		if !valueType(s).HasAttribute(name) {
			return nil, fmt.Errorf("%s: the schema has no argument %s", attribute.NameRange, name)
		}
		value, err := m.evaluate(attribute)
		if err != nil {
			return nil, err
		}
		wanted := must(ctyjson.UnmarshalType(must(valueType(s).AttributeType(name).MarshalJSON())))
		if value, err = convert.Convert(value, wanted); err != nil {
			return nil, fmt.Errorf("%s: %w", attribute.NameRange, err)
		}
		config[name] = plain(value)
	}
	for _, nested := range body.Blocks {
		i := slices.IndexFunc(s.BlockTypes, func(b *tfprotov5.SchemaNestedBlock) bool { return b.TypeName == nested.Type })
		if i < 0 {
			return nil, fmt.Errorf("%s: the schema has no block %s", nested.TypeRange, nested.Type)
		}
		child, err := m.body(nested.Body, s.BlockTypes[i].Block)
		if err != nil {
			return nil, err
		}
		if s.BlockTypes[i].Nesting == tfprotov5.SchemaNestedBlockNestingModeSingle {
			config[nested.Type] = child
		} else {
			config[nested.Type] = append(block.As[[]any](config[nested.Type]), child)
		}
	}
	return config, nil
}

// plain is block.FromCty for HCL's values, which are of another copy of the cty module.
func plain(value cty.Value) any {
	switch t := value.Type(); {
	case value.IsNull():
		return nil
	case t.IsListType(), t.IsSetType():
		return block.Convert(value.AsValueSlice(), plain)
	case t.IsObjectType():
		b := block.Block{}
		for name, member := range value.AsValueMap() {
			b[name] = plain(member)
		}
		return b
	}
	var decoded any
	if err := json.Unmarshal(must(ctyjson.Marshal(value, value.Type())), &decoded); err != nil {
		panic(err)
	}
	return decoded
}
