package plan

import (
	"cmp"
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// same asks whether next means what prior, which is wholly known, does.
func (s *Shape) same(prior, next any) Answer {
	if block.IsUnknown(next) {
		return Maybe
	}
	prior, next = s.orDefault(prior), s.orDefault(next)
	switch {
	case s.Off != nil:
		wasOff, isOff := s.off(prior), s.off(next)
		return Or(And(wasOff, isOff), And(Not(wasOff), Not(isOff), s.sameSequence(prior, next)))
	case s.isSequence():
		return s.sameSequence(prior, next)
	case s.Type == schema.TypeMap:
		return Known(maps.Equal(block.As[map[string]any](prior), block.As[map[string]any](next)))
	default:
		return Known(prior == next || s.Same != nil && s.Same(prior, next))
	}
}

func (s *Shape) off(list any) Answer {
	return Inside(list, func(b block.Block) Answer {
		if b == nil {
			return Yes
		}
		return s.Off(b)
	})
}

func (s *Shape) sameSequence(priorValue, nextValue any) Answer {
	prior, next := block.As[[]any](priorValue), block.As[[]any](nextValue)
	if s.Type == schema.TypeSet {
		return s.sameSet(prior, next)
	}
	if len(prior) != len(next) {
		return No
	}
	answer := Yes
	for i := range next {
		answer = And(answer, s.sameElement(prior[i], next[i]))
	}
	return answer
}

// sameSet lets next be the longer one, because two of its elements may turn out to be one.
func (s *Shape) sameSet(prior, next []any) Answer {
	if len(prior) > len(next) {
		return No
	}
	answer := Yes
	matched := make([]Answer, len(prior))
	for _, element := range next {
		best := No
		for i := range prior {
			match := s.sameElement(prior[i], element)
			best, matched[i] = Or(best, match), Or(matched[i], match)
		}
		answer = And(answer, best)
	}
	for _, match := range matched {
		answer = And(answer, match)
	}
	return answer
}

func (s *Shape) sameElement(prior, next any) Answer {
	if block.IsUnknown(next) {
		return Maybe
	}
	if !s.isBlock() {
		return Known(prior == next)
	}
	answer := Yes
	for name, field := range s.fields {
		answer = And(answer, field.same(block.As[block.Block](prior)[name], block.As[block.Block](next)[name]))
	}
	return answer
}

// SameOrDefault makes a Rule.Same that counts no value as the one that AWS fills in.
func SameOrDefault(filled string) func(prior, next any) bool {
	return func(prior, next any) bool {
		return cmp.Or(block.As[string](prior), filled) == cmp.Or(block.As[string](next), filled)
	}
}
