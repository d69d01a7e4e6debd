package plan

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Settle makes a finished state of what a failed apply knows: nothing stays unknown.
func (s *Shape) Settle(b block.Block) {
	for name, field := range s.fields {
		if block.IsUnknown(b[name]) {
			b[name] = nil
		} else if block.HasUnknown(b[name]) {
			b[name] = field.observe(b[name], nil)
		}
	}
}

// SettleApplied is Settle for an apply that succeeded. It also chooses between null and a zero value
// as hashicorp/aws does, because outputs and other resources can tell the two apart.
func (s *Shape) SettleApplied(b, prior, planned block.Block) {
	s.Settle(b)
	s.followPlan(b, prior, planned)
}

func (s *Shape) followPlan(b, prior, planned block.Block) {
	for name, field := range s.fields {
		switch want := planned[name]; {
		case block.IsUnknown(want):
		case want == nil && prior[name] != nil:
			if b[name] == nil {
				b[name] = field.zero()
			}
		case want == nil:
			if field.Elem != nil && field.same(b[name], nil) == Yes && !field.isBlock() {
				b[name] = nil
			}
		case field.Type == schema.TypeSet:
			if !block.HasUnknown(want) && field.same(b[name], want) == Yes {
				b[name] = want
			}
		case field.isBlock():
			for i, element := range block.As[[]any](b[name]) {
				nested := block.As[block.Block](element)
				if partner := field.partner(nested, i, block.As[[]any](want)); partner != nil {
					field.followPlan(nested, field.partner(nested, i, block.As[[]any](prior[name])), partner)
				}
			}
		}
	}
}
