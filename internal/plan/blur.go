package plan

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
)

// blur returns as much of desired as stays true if the final plan keeps prior instead.
func (s *Shape) blur(prior, desired any) any {
	switch {
	case reflect.DeepEqual(prior, desired):
		return desired
	case prior == nil || desired == nil || block.IsUnknown(desired):
		return block.Unknown
	case s.Type == schema.TypeSet:
		return s.blurSet(block.As[[]any](prior), block.As[[]any](desired))
	case s.Type == schema.TypeList:
		return s.blurList(block.As[[]any](prior), block.As[[]any](desired))
	default:
		return block.Unknown
	}
}

func (s *Shape) blurList(prior, desired []any) any {
	if len(prior) != len(desired) {
		return block.Unknown
	}
	blurred := make([]any, len(desired))
	for i := range desired {
		blurred[i] = s.blurElement(prior[i], desired[i])
	}
	return blurred
}

// blurSet makes each element fit every prior one that it may turn out to be.
func (s *Shape) blurSet(prior, desired []any) any {
	if s.sameSet(prior, desired) == No {
		return block.Unknown
	}
	blurred := make([]any, len(desired))
	for i, element := range desired {
		blurred[i] = element
		for _, candidate := range prior {
			if s.sameElement(candidate, element) != No {
				blurred[i] = s.blurElement(candidate, blurred[i])
			}
		}
	}
	return blurred
}

func (s *Shape) blurElement(prior, desired any) any {
	if !s.isBlock() || block.IsUnknown(desired) {
		if prior == desired {
			return desired
		}
		return block.Unknown
	}
	blurred := make(block.Block, len(s.fields))
	for name, field := range s.fields {
		blurred[name] = field.blur(block.As[block.Block](prior)[name], block.As[block.Block](desired)[name])
	}
	return blurred
}
