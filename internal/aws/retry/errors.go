package retry

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/smithy-go"
)

var (
	// ErrNotFound means that AWS said, in so many words, that the object does not exist.
	ErrNotFound = errors.New("not found")
	// ErrIncomplete means that a reply lacked what it must hold. It says nothing about the object.
	ErrIncomplete = errors.New("AWS sent an empty or partial reply")
)

// IsNotFound reports whether err wraps ErrNotFound.
func IsNotFound(err error) bool { return errors.Is(err, ErrNotFound) }

// IsIncomplete reports whether err wraps ErrIncomplete.
func IsIncomplete(err error) bool { return errors.Is(err, ErrIncomplete) }

// NotFoundOn marks an AWS error that has one of the codes as ErrNotFound.
func NotFoundOn(err error, codes ...string) error {
	if HasCode(err, codes...) {
		return fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	return err
}

// HasCode reports whether err is an AWS error with one of the codes.
func HasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[smithy.APIError](err)
	return ok && slices.Contains(codes, refusal.ErrorCode())
}

// Says makes a predicate for the cases that AWS tells apart by their wording alone.
func Says(code string, phrases ...string) func(error) bool {
	return func(err error) bool {
		refusal, ok := errors.AsType[smithy.APIError](err)
		return ok && refusal.ErrorCode() == code && slices.ContainsFunc(phrases, func(phrase string) bool {
			return strings.Contains(strings.ToLower(refusal.ErrorMessage()), strings.ToLower(phrase))
		})
	}
}
