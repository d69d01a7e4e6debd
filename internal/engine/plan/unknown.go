package plan

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// markDifferencesUnknown returns as much of desired as stays true if the final plan keeps prior instead.
func (s *Shape) markDifferencesUnknown(prior, desired any) any {
	switch {
	case reflect.DeepEqual(prior, desired):
		return desired
	case prior == nil || desired == nil || block.IsUnknown(desired):
		return block.Unknown
	case s.Type == schema.TypeSet:
		return s.markDifferencesInSet(block.As[[]any](prior), block.As[[]any](desired))
	case s.Type == schema.TypeList:
		return s.markDifferencesInList(block.As[[]any](prior), block.As[[]any](desired))
	default:
		return block.Unknown
	}
}

func (s *Shape) markDifferencesInList(prior, desired []any) any {
	if len(prior) != len(desired) {
		return block.Unknown
	}
	marked := make([]any, len(desired))
	for i := range desired {
		marked[i] = s.markDifferencesInElement(prior[i], desired[i])
	}
	return marked
}

// markDifferencesInSet makes each element fit every prior one that it may turn out to be.
func (s *Shape) markDifferencesInSet(prior, desired []any) any {
	if s.sameSet(prior, desired) == No {
		return block.Unknown
	}
	marked := make([]any, len(desired))
	for i, element := range desired {
		marked[i] = element
		for _, candidate := range prior {
			if s.sameElement(candidate, element) != No {
				marked[i] = s.markDifferencesInElement(candidate, marked[i])
			}
		}
	}
	return marked
}

func (s *Shape) markDifferencesInElement(prior, desired any) any {
	if !s.isBlock() || block.IsUnknown(desired) {
		if prior == desired {
			return desired
		}
		return block.Unknown
	}
	marked := make(block.Block, len(s.fields))
	for name, field := range s.fields {
		marked[name] = field.markDifferencesUnknown(block.As[block.Block](prior)[name], block.As[block.Block](desired)[name])
	}
	return marked
}
