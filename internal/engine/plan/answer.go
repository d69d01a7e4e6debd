package plan

import (
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Answer is the reply to a question about values that may be unknown.
type Answer int

// A No or a Yes is final: it holds whatever the unknown values turn out to be.
const (
	No Answer = iota
	Maybe
	Yes
)

// And is the logical "and": No if any answer is No, or else Maybe if any is Maybe.
func And(answers ...Answer) Answer { return slices.Min(answers) }

// Or is the logical "or": Yes if any answer is Yes, or else Maybe if any is Maybe.
func Or(answers ...Answer) Answer { return slices.Max(answers) }

// Not negates an answer.
func Not(a Answer) Answer { return Yes - a }

// Known lifts a fact that does not depend on any unknown value.
func Known(fact bool) Answer {
	if fact {
		return Yes
	}
	return No
}

// Is asks whether a string, number or bool is one of the candidates.
func Is[T comparable](value any, candidates ...T) Answer {
	if block.IsUnknown(value) {
		return Maybe
	}
	for _, candidate := range candidates {
		if block.As[T](value) == candidate {
			return Yes
		}
	}
	return No
}

// Empty asks whether a list or set has no elements.
func Empty(value any) Answer {
	if block.IsUnknown(value) {
		return Maybe
	}
	return Known(len(block.As[[]any](value)) == 0)
}

// Inside asks a question about the only block in a list, which is nil when there is none.
func Inside(list any, ask func(block.Block) Answer) Answer {
	elements := block.As[[]any](list)
	switch {
	case block.IsUnknown(list), len(elements) > 0 && block.IsUnknown(elements[0]):
		return Maybe
	case len(elements) == 0:
		return ask(nil)
	default:
		return ask(block.As[block.Block](elements[0]))
	}
}

// Null asks whether a value is left out.
func Null(value any) Answer {
	if block.IsUnknown(value) {
		return Maybe
	}
	return Known(value == nil)
}

// Blank asks whether a block holds only null, "", 0 and false. It can serve as Rule.Off.
func Blank(b block.Block) Answer {
	answer := Yes
	for _, value := range b {
		if block.IsUnknown(value) {
			answer = Maybe
		} else if value != nil && value != "" && value != false && value != 0.0 {
			return No
		}
	}
	return answer
}
