package plan

import (
	"errors"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Change is the plan for one resource, while the resource adjusts it.
type Change struct {
	// Prior is nil when the resource is to be created.
	Prior block.Block
	// Config is the configuration, with ignore_changes already applied.
	Config block.Block
	// Desired is Config with defaults and with what AWS has filled in. Change it through Set.
	Desired  block.Block
	Warnings []*block.Problem

	shape    *Shape
	kept     map[string]Answer // whether each argument stays as it is
	replaced []string
}

// New compares a configuration with the prior state.
func New(shape *Shape, prior, config block.Block) *Change {
	c := &Change{Prior: prior, Config: config, Desired: block.Block{}, shape: shape, kept: make(map[string]Answer, len(shape.fields))}
	for name, field := range shape.fields {
		c.set(name, field.applyDefaults(name, config[name], prior))
	}
	return c
}

// Creating reports whether there is no prior object.
func (c *Change) Creating() bool { return c.Prior == nil }

// Changed asks whether any of the named arguments changes. Like every method here, it panics on a name that the schema lacks.
func (c *Change) Changed(names ...string) Answer {
	answer := No
	for _, name := range names {
		answer = Or(answer, Not(c.isKept(name)))
	}
	return answer
}

// ChangedBesides asks whether any argument but the named ones changes.
func (c *Change) ChangedBesides(names ...string) Answer {
	c.Changed(names...)
	return c.Changed(slices.DeleteFunc(slices.Clone(c.shape.names), func(name string) bool {
		return slices.Contains(names, name)
	})...)
}

// Set plans a value that the provider works out.
func (c *Change) Set(name string, value any) { c.set(name, block.Plain(value)) }

func (c *Change) set(name string, value any) {
	field := c.shape.field(name)
	if c.Desired[name] = value; field.WriteOnly {
		c.kept[name] = Yes // It stays null in the plan, and never makes a change by itself.
	} else if !c.Creating() {
		c.kept[name] = field.same(c.Prior[name], value)
	}
}

// Keep leaves an argument as it is when it has no effect, whatever the configuration says.
func (c *Change) Keep(name string, when Answer) { c.kept[name] = Or(c.isKept(name), when) }

// KeepUnsupported is Keep for a setting that AWS does not have for this object. It warns if the configuration asks
// for more than the default, and does not fail, because hashicorp/aws accepts it. The reason ends a sentence.
func (c *Change) KeepUnsupported(name string, when Answer, reason string) {
	field, written := c.shape.field(name), c.Config[name]
	if when == Yes && !field.leftOut(written) && field.same(nil, field.applyDefaults(name, written, block.Block{})) == No {
		c.Warn(name, "Setting has no effect", "%s is not sent, because %s. Remove it.", name, reason)
	}
	c.Keep(name, when)
}

func (c *Change) isKept(name string) Answer {
	c.shape.field(name)
	return c.kept[name]
}

// KeepUnder leaves an argument as it is when it would be unchanged under these rules, which
// replace the resource's own. It is for what is lenient only for some objects.
func (c *Change) KeepUnder(name string, rules Rules) {
	c.Keep(name, c.shape.field(name).with(name, rules).same(c.Prior[name], c.Desired[name]))
}

// KeepAs leaves an argument as it is when another way to write it, which the resource has worked out, would be unchanged.
func (c *Change) KeepAs(name string, equivalent any) {
	c.Keep(name, c.shape.field(name).same(c.Prior[name], equivalent))
}

// Recompute plans an argument that follows from another as known after apply.
func (c *Change) Recompute(name string, when Answer) {
	if c.shape.field(name); when != No {
		c.Desired[name], c.kept[name] = block.Unknown, Not(when)
	}
}

// ForceNew plans a replacement over an argument.
func (c *Change) ForceNew(name string) {
	c.shape.field(name)
	c.replaced = append(c.replaced, name)
}

// Replace plans a replacement for a change that AWS cannot make in place. While that is only
// possible, destroying the object would be needless harm, so the plan stays an update and warns.
func (c *Change) Replace(name string, when Answer, reason string) {
	switch And(when, c.Changed(name)) {
	case Yes:
		c.ForceNew(name)
	case Maybe:
		c.Warn(name, "Update may turn out to need a replacement",
			"%s depends on a value that is known only after apply, and is planned as an update. %s "+
				"If it comes to that, the apply stops before it touches this resource; plan again to see the replacement.", name, reason)
	}
}

// Warn adds a warning about an argument.
func (c *Change) Warn(name, summary, format string, args ...any) {
	c.Warnings = append(c.Warnings, block.Path{name}.Problem(summary, format, args...))
}

// Replaced lists the arguments that force a new object. Terraform then asks for a plan to create it.
func (c *Change) Replaced() []string {
	replaced := slices.Clone(c.replaced)
	for _, name := range c.shape.names {
		if c.Creating() || c.Changed(name) == No {
			continue
		}
		if forcing := c.shape.fields[name].forcingReplacement(); forcing != nil && forcing.same(c.Prior[name], c.Desired[name]) != Yes {
			replaced = append(replaced, name)
		}
	}
	return replaced
}

// RefuseBlanks checks only the arguments that are about to be sent, so that what is already
// in state never blocks a refresh or a destroy.
func (c *Change) RefuseBlanks() error {
	var problems []error
	for _, name := range c.shape.names {
		if c.Changed(name) == Yes {
			problems = append(problems, c.shape.fields[name].refuseBlanks(block.Path{name}, c.Desired[name]))
		}
	}
	return errors.Join(problems...)
}

// Planned returns the planned state. An argument that does not change holds its prior value
// exactly, so an apply needs no rules to see what changed.
func (c *Change) Planned() block.Block {
	planned := make(block.Block, len(c.Config))
	for name, field := range c.shape.fields {
		prior := c.Prior[name]
		if c.Creating() && field.Computed {
			prior = block.Unknown
		} else if c.Creating() && field.isBlock() {
			prior = []any{}
		}
		switch c.kept[name] {
		case Yes:
			planned[name] = prior
		case Maybe:
			planned[name] = block.Unknown
			if !block.IsUnknown(prior) {
				planned[name] = field.markDifferencesUnknown(prior, c.Desired[name])
			}
		case No:
			planned[name] = c.Desired[name]
		}
	}
	return planned
}
