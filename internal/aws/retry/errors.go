package retry

import (
	"errors"
	"fmt"

	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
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
	if !IsNotFound(err) && tfawserr.ErrCodeEquals(err, codes...) {
		return fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	return err
}

// IsDenied reports whether AWS refused a call for want of a permission.
func IsDenied(err error) bool {
	return tfawserr.ErrCodeEquals(err, "AccessDenied", "AccessDeniedException", "UnauthorizedOperation")
}
