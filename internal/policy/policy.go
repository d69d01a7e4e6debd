// Package policy parses, checks, normalises and compares IAM policy documents.
//
// It never discards a key or a value. What it does not understand it either
// refuses or carries along unchanged, so two documents that cannot be proved
// equal differ.
package policy

import (
	"errors"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// Kind is where a document is attached, which decides the rules it must meet.
type Kind int

const (
	// Role is an inline policy of an IAM role.
	Role Kind = iota
	// Bucket is the policy of an S3 bucket.
	Bucket
	// Managed is a customer managed policy.
	Managed
	// Trust is the trust policy of an IAM role.
	Trust
	// fragment is a piece of any kind of policy, on its way to being merged.
	fragment
)

// SkipChecksVariable names the environment variable that turns the error from
// [Kind.Check] into a warning, in case a rule here is wrong about AWS.
const SkipChecksVariable = "TF_AWS_SKIP_POLICY_CHECKS"

const (
	currentVersion = "2012-10-17"
	// defaultVersion is what AWS assumes when a document names none.
	defaultVersion = "2008-10-17"
)

// Blank reports whether document holds nothing: it is empty, white space, a
// byte order mark, null or {}.
func Blank(document string) bool {
	root, err := parse(document)
	return errors.Is(err, jsondoc.ErrEmpty) || errors.Is(err, errNull) || err == nil && len(root) == 0
}

// String names the kind as messages do.
func (k Kind) String() string {
	switch k {
	case Role:
		return "role policy"
	case Bucket:
		return "bucket policy"
	case Managed:
		return "managed policy"
	case Trust:
		return "trust policy"
	default:
		return "policy"
	}
}

func (k Kind) isIAM() bool { return k == Role || k == Managed || k == Trust }

// namesPrincipals tells the policies that say who may act from those that say what their holder may do.
func (k Kind) namesPrincipals() bool { return k == Bucket || k == Trust }

// usualTrustQuota is the size of a trust policy that an account allows until it asks for more.
const usualTrustQuota = 2048

// quota is the most characters that AWS takes, white space aside.
func (k Kind) quota() int {
	switch k {
	case Role:
		return 10_240
	case Managed:
		return 6144
	case Trust:
		return 8192
	default:
		return 20 * 1024
	}
}
