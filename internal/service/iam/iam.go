// Package iam holds what IAM's resource types share.
package iam

import (
	"fmt"
	"net/url"
	"regexp"

	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// NotFound is IAM's code for anything that does not exist.
var NotFound = []string{"NoSuchEntity"}

// ConcurrentChange is IAM's refusal of a write while another to the same role is under way.
var ConcurrentChange = retry.OnCode(retry.PropagationWindow, "ConcurrentModification")

// The longest names that IAM takes.
const (
	LongestRoleName   = 64
	LongestPolicyName = 128
)

var nameCharacters = regexp.MustCompile(`^[\w+=,.@-]+$`)

// IsName reports whether text has only the characters of a name.
func IsName(text string) bool { return nameCharacters.MatchString(text) }

// NameOfAtMost accepts a name of up to the given length.
func NameOfAtMost(length int) arg.Option {
	return arg.Check(fmt.Sprintf("a name (not an ARN) of at most %d letters, digits and _+=,.@-", length), func(name string) bool {
		return len(name) <= length && IsName(name)
	})
}

// Name declares the argument name of an object whose name can be generated.
func Name(noun string, longest int) *schema.Schema {
	return arg.String("Name of the "+noun+". One is generated if it is left out.", arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"), NameOfAtMost(longest))
}

// NamePrefix declares the argument name_prefix that goes with Name.
func NamePrefix(longest int) *schema.Schema {
	return arg.String("Start of a generated name.", arg.Computed, arg.ForceNew, arg.Excludes("name"), NameOfAtMost(longest-names.SuffixLength))
}

var escape = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)

// Decode reads a document in a reply. IAM percent-encodes by RFC 3986, in which a plus is a plus.
// A percent sign that starts no escape stays as it is, so that no stored document can block a refresh.
func Decode(document *string) (string, error) {
	if document == nil {
		return "", retry.ErrIncomplete
	}
	return escape.ReplaceAllStringFunc(*document, func(text string) string {
		character, _ := url.PathUnescape(text) // The pattern matches only what it takes.
		return character
	}), nil
}

// Path declares the argument path.
func Path() *schema.Schema {
	return arg.String("Path before the name in the ARN. It starts and ends with a slash.", arg.Default("/"), arg.ForceNew,
		arg.Check("at most 512 characters long", func(path string) bool { return len(path) <= 512 }))
}

// IgnoreMissing takes a removal of something that is already gone for a success.
func IgnoreMissing(err error) error {
	if tfawserr.ErrCodeEquals(err, NotFound...) {
		return nil
	}
	return err
}

// HeldPolicyCure says how to replace a managed policy that something holds.
const HeldPolicyCure = "Give the policy `lifecycle { create_before_destroy = true }`, and name_prefix in place of name, so that its holders can move to the new one first."
