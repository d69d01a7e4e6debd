// Package policy parses, checks, normalises and compares IAM policy documents.
//
// It never discards a key or a value. What it does not understand it either
// refuses or carries along unchanged, so two documents that cannot be proved
// equal differ.
package policy

import (
	"errors"
	"fmt"
)

// Kind is where a document is attached, which decides the rules it must meet.
type Kind int

const (
	// Role is an inline policy of an IAM role.
	Role Kind = iota
	// Bucket is the policy of an S3 bucket.
	Bucket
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
	return errors.Is(err, errEmpty) || errors.Is(err, errNull) || err == nil && len(root) == 0
}

// String names the kind as messages do.
func (k Kind) String() string {
	switch k {
	case Role:
		return "role policy"
	case Bucket:
		return "bucket policy"
	default:
		return "policy"
	}
}

// quota is the most characters that AWS takes, white space aside.
func (k Kind) quota() int {
	if k == Role {
		return 10_240
	}
	return 20 * 1024
}

// path is a place in a document, such as Statement[0].Principal.
type path string

func (p path) index(i int) path {
	return path(fmt.Sprintf("%s[%d]", p, i))
}

func (p path) key(name string) path {
	switch {
	case !alphanumeric(name) || name == "" || len(name) > 80:
		return path(fmt.Sprintf("%s[%.80q]", p, name))
	case p == "":
		return path(name)
	default:
		return p + "." + path(name)
	}
}

func alphanumeric(s string) bool {
	for _, c := range []byte(s) {
		if (c < '0' || c > '9') && (c < 'A' || c > 'Z') && (c < 'a' || c > 'z') {
			return false
		}
	}
	return true
}
