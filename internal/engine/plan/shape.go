// Package plan decides what a configuration changes, for any schema.
//
// Terraform plans twice: once for the user and once more during apply, when unknown values have
// become known. The second plan may only fill in what the first left unknown. So every question
// here has three answers, and where the answer is Maybe, the plan holds only what both outcomes share.
package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Rule says what the schema cannot about one argument or block.
type Rule struct {
	// Same reports whether two different values mean one thing. Either may be nil; neither is unknown.
	Same func(prior, next any) bool
	// KeepSpelling keeps the user's value in state when AWS replies with one that is the Same.
	KeepSpelling bool
	// ZeroIsValue marks a number whose 0 differs from leaving it out.
	ZeroIsValue bool
	// Fills is the value that AWS gives a Computed argument that is left out. With it, leaving the argument out is a change back to that value.
	Fills any
	// MayBeBlank marks a required argument, or a list's elements, for which "" has a meaning.
	MayBeBlank bool
	// NotReturned marks an argument that AWS accepts and never returns. State keeps what was written.
	NotReturned bool
	// KeepsNull marks a map or list that stays null, or empty, as it was written while AWS holds nothing for it.
	KeepsNull bool
	// Secrets gives the parts of a known value that no error may quote, for an argument that is not sensitive as a whole.
	Secrets func(value any) []string
	// Unused names the arguments of a block that are not sent, given its others. They may be blank.
	Unused func(block.Block) []string
	// Off asks whether a single block means the same as no block.
	Off func(block.Block) Answer
	// Key names the argument that tells repeated blocks apart, so that what AWS filled in for one
	// does not move to another.
	Key string
}

// AnyCase is the rule for a string whose case has no meaning.
var AnyCase = Rule{KeepSpelling: true, Same: func(prior, next any) bool {
	return strings.EqualFold(block.As[string](prior), block.As[string](next))
}}

// Rules are keyed by path, without positions: "load_balancer.container_port".
type Rules map[string]Rule

// Shape is a schema with its rules: of a resource, a block or an argument.
type Shape struct {
	*schema.Schema
	Rule
	fields map[string]*Shape // nil for an argument that is not a block
	names  []string          // of the fields, sorted
	inSet  bool
}

// NewShape joins a resource's schema and rules. It panics on a rule that fits no argument.
func NewShape(fields map[string]*schema.Schema, rules Rules) *Shape {
	unused := maps.Clone(rules)
	root := newShape(&schema.Schema{Elem: &schema.Resource{Schema: fields}}, "", false, unused)
	for path := range unused {
		panic("no argument for the rule " + path)
	}
	return root
}

func newShape(s *schema.Schema, path string, inSet bool, unused Rules) *Shape {
	shape := &Shape{Schema: s, Rule: unused[path], inSet: inSet}
	delete(unused, path)
	nested, isBlock := s.Elem.(*schema.Resource)
	if !isBlock {
		return shape
	}
	if path != "" {
		path += "."
	}
	shape.fields = make(map[string]*Shape, len(nested.Schema))
	for name, field := range nested.Schema {
		shape.fields[name] = newShape(field, path+name, inSet || s.Type == schema.TypeSet, unused)
	}
	shape.names = slices.Sorted(maps.Keys(shape.fields))
	return shape
}

// with returns a copy of the shape at path in which the given rules apply.
func (s *Shape) with(path string, rules Rules) *Shape {
	shape := *s
	if rule, found := rules[path]; found {
		shape.Rule = rule
	}
	shape.fields = maps.Clone(s.fields)
	for name, field := range s.fields {
		shape.fields[name] = field.with(path+"."+name, rules)
	}
	return &shape
}

// field panics on a name that the schema lacks. Only a mistake in our own code can cause that.
func (s *Shape) field(name string) *Shape {
	field := s.fields[name]
	if field == nil {
		panic("the schema has no argument " + name)
	}
	return field
}

// forcingReplacement returns the shape cut down to the arguments whose change replaces the object, or nil if there are none.
func (s *Shape) forcingReplacement() *Shape {
	if s.ForceNew {
		return s
	}
	fields := map[string]*Shape{}
	for name, field := range s.fields {
		if cut := field.forcingReplacement(); cut != nil {
			fields[name] = cut
		}
	}
	if len(fields) == 0 {
		return nil
	}
	shape := *s
	shape.fields = fields
	return &shape
}

// Secrets returns the values in the blocks that no error may quote.
func (s *Shape) Secrets(blocks ...block.Block) (secrets []string) {
	for _, b := range blocks {
		for name, field := range s.fields {
			switch text, isText := b[name].(string); {
			case isText && (field.Sensitive || field.WriteOnly):
				secrets = append(secrets, text)
			case field.Rule.Secrets != nil:
				secrets = append(secrets, field.Rule.Secrets(b[name])...)
			case field.isBlock():
				secrets = append(secrets, field.Secrets(block.Convert(block.As[[]any](b[name]), block.As[block.Block])...)...)
			}
		}
	}
	return secrets
}

func (s *Shape) isBlock() bool { return s.fields != nil }

func (s *Shape) isSequence() bool { return s.Type == schema.TypeList || s.Type == schema.TypeSet }

// zero is what state holds for a setting that AWS does not have.
func (s *Shape) zero() any {
	switch {
	case s.ZeroIsValue:
		return nil
	case s.isSequence():
		return []any{}
	case s.Type == schema.TypeMap:
		return map[string]any{}
	case s.Type == schema.TypeString:
		return ""
	case s.Type == schema.TypeBool:
		return false
	default:
		return 0.0
	}
}

// orDefault gives a null value the meaning that it has.
func (s *Shape) orDefault(value any) any {
	switch {
	case value != nil:
		return value
	case s.Default != nil:
		return block.Plain(s.Default)
	default:
		return s.zero()
	}
}

// partner finds the block among others that b, at the given position, continues.
func (s *Shape) partner(b block.Block, position int, others []any) block.Block {
	if s.Key != "" {
		position = slices.IndexFunc(others, func(other any) bool {
			return block.As[block.Block](other)[s.Key] == b[s.Key]
		})
	} else if s.Type == schema.TypeSet {
		return nil
	}
	if position < 0 || position >= len(others) {
		return nil
	}
	return block.As[block.Block](others[position])
}
