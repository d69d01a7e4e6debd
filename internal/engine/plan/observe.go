package plan

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Observe turns what a flattener made of a reply into the state of one argument. What the reply
// lacks gets its zero value, and the spellings in written are kept where a rule asks for that.
func (s *Shape) Observe(name string, flattened, written any) any {
	return s.field(name).observe(block.Plain(flattened), written)
}

func (s *Shape) observe(value, written any) any {
	if block.IsUnknown(written) {
		written = nil
	}
	if s.NotReturned && written != nil || s.KeepsNull && s.same(nil, value) == Yes && s.same(nil, written) == Yes {
		return written
	}
	if value == nil || block.IsUnknown(value) {
		value = s.zero()
	}
	if s.KeepSpelling && written != nil && s.same(written, value) == Yes {
		return written
	}
	if !s.isBlock() {
		return value
	}

	before := block.As[[]any](written)
	blocks := block.As[[]any](value)
	observed := make([]any, len(blocks))
	for i, element := range blocks {
		b := block.As[block.Block](element)
		partner := s.partner(b, i, before)
		if partner == nil && s.Type == schema.TypeSet {
			partner = s.twin(b, before)
		}
		fields := make(block.Block, len(s.fields))
		for name, field := range s.fields {
			fields[name] = field.observe(b[name], partner[name])
		}
		observed[i] = fields
	}
	return observed
}

func (s *Shape) twin(b block.Block, others []any) block.Block {
	for _, other := range others {
		if s.sameElement(other, b) == Yes {
			return block.As[block.Block](other)
		}
	}
	return nil
}

// Equal reports whether two known values of an argument mean the same.
func (s *Shape) Equal(name string, a, b any) bool { return s.field(name).same(a, b) == Yes }

// IsSet reports whether a planned argument holds something: it is known, and not null, empty, 0, false or switched off.
func (s *Shape) IsSet(name string, planned any) bool {
	field := s.field(name)
	return planned != nil && !block.IsUnknown(planned) && (field.ZeroIsValue || field.same(field.zero(), planned) != Yes)
}

// Shows reports whether an argument's observed state is what was planned for it. Within a block
// that has changed at all, AWS is free to fill in other values than the plan carried over.
func (s *Shape) Shows(name string, observed, prior, planned any) bool {
	field := s.fields[name]
	return field.same(observed, planned) != No ||
		field.same(observed, prior) == No && field.withoutComputed().same(observed, planned) != No
}

func (s *Shape) withoutComputed() *Shape {
	shape := *s
	shape.fields = maps.Clone(s.fields)
	for name, field := range s.fields {
		if shape.fields[name] = field.withoutComputed(); field.Computed {
			delete(shape.fields, name)
		}
	}
	return &shape
}

// EmptyBlocks turns each null list of blocks into an empty one, which is all that Terraform accepts.
func (s *Shape) EmptyBlocks(b block.Block) {
	for name, field := range s.fields {
		if field.isBlock() && b[name] == nil {
			b[name] = []any{}
		}
	}
}
