package plan

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
)

// Observe turns what a flattener made of a reply into the state of one argument. What the reply
// lacks gets its zero value, and the spellings in written are kept where a rule asks for that.
func (s *Shape) Observe(name string, flattened, written any) any {
	return s.fields[name].observe(block.Plain(flattened), written)
}

func (s *Shape) observe(value, written any) any {
	if block.IsUnknown(written) {
		written = nil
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

// Shows reports whether an argument's observed state is what was planned for it.
func (s *Shape) Shows(name string, observed, planned any) bool {
	return s.fields[name].same(observed, planned) != No
}

// Settle makes a finished state of b. Nothing stays unknown, and a collection with no elements
// is null or empty as hashicorp/aws writes it: as planned after an apply, and empty after a
// refresh, for which planned is nil.
func (s *Shape) Settle(b, planned block.Block) {
	for name, field := range s.fields {
		if block.IsUnknown(b[name]) {
			b[name] = nil
		} else if block.HasUnknown(b[name]) {
			b[name] = field.observe(b[name], nil)
		}
	}
	if planned != nil {
		s.keepNulls(b, planned)
	}
}

func (s *Shape) keepNulls(b, planned block.Block) {
	for name, field := range s.fields {
		elements, isSequence := b[name].([]any)
		entries, isMap := b[name].(map[string]any)
		switch {
		case field.isBlock():
			for i, element := range elements {
				nested := block.As[block.Block](element)
				if partner := field.partner(nested, i, block.As[[]any](planned[name])); partner != nil {
					field.keepNulls(nested, partner)
				}
			}
		case planned[name] == nil && (isSequence && len(elements) == 0 || isMap && len(entries) == 0):
			b[name] = nil
		}
	}
}

// EmptyBlocks turns each null list of blocks into an empty one, which is all that Terraform accepts.
func (s *Shape) EmptyBlocks(b block.Block) {
	for name, field := range s.fields {
		if field.isBlock() && b[name] == nil {
			b[name] = []any{}
		}
	}
}
