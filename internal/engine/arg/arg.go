// Package arg declares schemas in few words, so that a resource's schema reads like its manual.
package arg

import (
	"math"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Fields are the arguments of a resource or a block.
type Fields = map[string]*schema.Schema

// Option changes an argument, which is optional until an option says otherwise.
type Option func(*schema.Schema)

func declare(kind schema.ValueType, element any, description string, options []Option) *schema.Schema {
	s := &schema.Schema{Type: kind, Elem: element, Description: description, Optional: true}
	for _, option := range options {
		option(s)
	}
	return s
}

// String declares a string.
func String(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeString, nil, description, options)
}

// Bool declares a bool.
func Bool(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeBool, nil, description, options)
}

// Int declares a whole number. Without a range of its own, it must fit AWS's 32 bits.
func Int(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeInt, nil, description, append([]Option{Between(0, math.MaxInt32)}, options...))
}

// Float declares a number.
func Float(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeFloat, nil, description, options)
}

// StringList declares a list of strings. A check among the options applies to each element.
func StringList(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeList, &schema.Schema{Type: schema.TypeString}, description, options)
}

// StringSet declares a set of strings. A check among the options applies to each element.
func StringSet(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeSet, &schema.Schema{Type: schema.TypeString}, description, options)
}

// StringMap declares a map of strings.
func StringMap(description string, options ...Option) *schema.Schema {
	return declare(schema.TypeMap, &schema.Schema{Type: schema.TypeString}, description, options)
}

// Block declares a block that may be written once.
func Block(description string, fields Fields, options ...Option) *schema.Schema {
	return BlockList(description, fields, append(options, AtMost(1))...)
}

// BlockList declares a repeated block whose order matters.
func BlockList(description string, fields Fields, options ...Option) *schema.Schema {
	return declare(schema.TypeList, &schema.Resource{Schema: fields}, description, options)
}

// BlockSet declares a repeated block whose order does not matter.
func BlockSet(description string, fields Fields, options ...Option) *schema.Schema {
	return declare(schema.TypeSet, &schema.Resource{Schema: fields}, description, options)
}

// Required makes an argument required.
func Required(s *schema.Schema) { s.Optional, s.Required = false, true }

// Computed lets AWS choose a value that is left out. Leaving it out later keeps it.
func Computed(s *schema.Schema) { s.Computed = true }

// ReadOnly makes an attribute that only AWS sets.
func ReadOnly(s *schema.Schema) { s.Optional, s.Computed, s.ValidateFunc = false, true, nil }

// ForceNew makes a change replace the object. On a block, it covers all that the block holds.
func ForceNew(s *schema.Schema) {
	s.ForceNew = true
	s.Description += " Changing it replaces the resource."
}

// Sensitive hides an argument's value in plans and in errors.
func Sensitive(s *schema.Schema) { s.Sensitive = true }

// WriteOnly keeps a top-level argument out of plans and state. Only Operation.Config has its value.
func WriteOnly(s *schema.Schema) { s.WriteOnly = true }

// AsAttribute lets repeated blocks be written as a list too. With Computed, null then keeps them and [] means none.
func AsAttribute(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }

// Deprecated warns of an argument that is written.
func Deprecated(advice string) Option { return func(s *schema.Schema) { s.Deprecated = advice } }

// Default gives the value of an argument that is left out.
func Default(value any) Option { return func(s *schema.Schema) { s.Default = value } }

// AtMost limits the number of blocks.
func AtMost(count int) Option { return func(s *schema.Schema) { s.MaxItems = count } }

// AtLeastOneOf asks for any of the named arguments.
func AtLeastOneOf(names ...string) Option { return func(s *schema.Schema) { s.AtLeastOneOf = names } }

// Excludes refuses the argument together with any of the others.
func Excludes(names ...string) Option { return func(s *schema.Schema) { s.ConflictsWith = names } }

// ExactlyOneOf asks for one of the named arguments.
func ExactlyOneOf(names ...string) Option { return func(s *schema.Schema) { s.ExactlyOneOf = names } }

// Needs refuses the argument without all of the others.
func Needs(names ...string) Option { return func(s *schema.Schema) { s.RequiredWith = names } }
