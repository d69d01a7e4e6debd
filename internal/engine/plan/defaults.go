package plan

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// applyDefaults completes a configured value with defaults and with what AWS has filled in.
// Prior is the block that held the argument before, or nil for a new one.
func (s *Shape) applyDefaults(name string, configured any, prior block.Block) any {
	switch {
	case block.IsUnknown(configured):
		return configured
	case s.Fills != nil && s.leftOut(configured):
		return block.Plain(s.Fills)
	case s.Computed && s.leftOut(configured):
		if prior == nil {
			return block.Unknown
		}
		return prior[name]
	case configured == nil && s.Default != nil:
		return block.Plain(s.Default)
	case configured == nil && s.inSet && s.Type == schema.TypeString && !s.ZeroIsValue:
		return "" // What hashicorp/aws plans there, and what a refresh gives.
	case s.Type == schema.TypeMap && configured != nil:
		return withoutNullEntries(block.As[map[string]any](configured))
	case s.isBlock():
		return s.applyDefaultsToBlocks(block.As[[]any](configured), block.As[[]any](prior[name]))
	default:
		return configured
	}
}

func (s *Shape) applyDefaultsToBlocks(configured, prior []any) []any {
	desired := make([]any, len(configured))
	for i, element := range configured {
		if block.IsUnknown(element) {
			desired[i] = element
			continue
		}
		b := block.As[block.Block](element)
		desired[i] = s.applyDefaultsToFields(b, s.partner(b, i, prior))
	}
	return desired
}

func (s *Shape) applyDefaultsToFields(configured, prior block.Block) block.Block {
	desired := make(block.Block, len(s.fields))
	for name, field := range s.fields {
		desired[name] = field.applyDefaults(name, configured[name], prior)
	}
	return desired
}

// IsLeftOut reports whether a configured value leaves an argument to its default or to AWS.
func (s *Shape) IsLeftOut(name string, configured any) bool { return s.field(name).leftOut(configured) }

// leftOut counts "" too, because modules pass it for "let AWS choose". No blocks count as well,
// except where blocks are written as an attribute: there, null keeps and [] means none.
func (s *Shape) leftOut(configured any) bool {
	return configured == nil || configured == "" || s.isBlock() && s.ConfigMode != schema.SchemaConfigModeAttr && Empty(configured) == Yes
}

// withoutNullEntries drops null entries, which AWS never sees. An unknown entry may turn out to be one,
// so it makes the keys unknown too.
func withoutNullEntries(configured map[string]any) any {
	if block.HasUnknown(configured) {
		return block.Unknown
	}
	desired := maps.Clone(configured)
	maps.DeleteFunc(desired, func(_ string, value any) bool { return value == nil })
	return desired
}
