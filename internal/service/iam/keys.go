package iam

import (
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

// The kinds of object that several types know. IAM ignores case in names, so keys have them in lower case.
const (
	roleKind         ledger.Kind = "IAM role"
	policyKind       ledger.Kind = "IAM policy"
	attachmentKind   ledger.Kind = "IAM role policy attachment"
	inlinePolicyKind ledger.Kind = "IAM role policy"
)

// RoleKey names a role in the ledger.
func RoleKey(name string) ledger.Key { return ledger.Key{Kind: roleKind, Name: strings.ToLower(name)} }

// PolicyKey names one of the account's managed policies in the ledger, by its name or ARN.
func PolicyKey(policy string) ledger.Key {
	if !strings.Contains(policy, ":aws:policy/") { // One of AWS's own may share a name with the account's.
		policy = policy[strings.LastIndex(policy, "/")+1:]
	}
	return ledger.Key{Kind: policyKind, Name: strings.ToLower(policy)}
}

// AttachmentKey names a role's managed policy in the ledger.
func AttachmentKey(role, policyARN string) ledger.Key {
	return ledger.Key{Kind: attachmentKind, Container: strings.ToLower(role), Name: strings.ToLower(policyARN)}
}

// InlinePolicyKey names a role's inline policy in the ledger.
func InlinePolicyKey(role, name string) ledger.Key {
	return ledger.Key{Kind: inlinePolicyKind, Container: strings.ToLower(role), Name: strings.ToLower(name)}
}
