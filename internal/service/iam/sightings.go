package iam

import (
	"sync/atomic"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Terraform refreshes a role just before its attachments and inline policies, which would each ask IAM
// for what the role's refresh has just read. So that refresh leaves a sighting of each policy. A sighting
// serves one read, and never the one after a write. A policy that was not seen is looked up.

// sighting takes the name of an inline policy, or the ARN of a managed one.
func sighting(client *conns.Client, role, policy string) *atomic.Pointer[string] {
	return ledger.Record[atomic.Pointer[string]](&client.Ledger, ledger.Key{Kind: "sighted policy", Container: role, Name: policy})
}

// NotePolicy records a policy that a read has found on a role. A managed policy has no document.
func NotePolicy(o *resource.Operation, role, policy, document string) {
	if o.Planned == nil {
		sighting(o.Client, role, policy).Store(&document)
	}
}

// SeenPolicy gives a refresh what NotePolicy has recorded, or nil.
func SeenPolicy(o *resource.Operation, role, policy string) (document *string) {
	if o.Planned != nil {
		return nil
	}
	return sighting(o.Client, role, policy).Swap(nil)
}
