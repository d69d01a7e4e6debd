package policydoc

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

// Attached is a policy that is stored on something else: a bucket or a role. It has no existence
// of its own in AWS: a write overwrites it, whoever wrote it before.
type Attached struct {
	Kind policy.Kind
	// Place returns the id and the other arguments that say where the policy is.
	Place  func(state block.Block) block.Block
	Put    func(ctx context.Context, o *resource.Operation, document *string) error
	Get    func(ctx context.Context, o *resource.Operation) (string, error)
	Remove resource.Func
}

// Complete gives a type its rules and operations.
func (a Attached) Complete(t *resource.Type) *resource.Type {
	own := t.Check
	t.Rules, t.Adjust = plan.Rules{"policy": Rule}, a.argument().Adjust
	t.Check = func(p *resource.Planning) error {
		if own == nil {
			return a.argument().Check(p)
		}
		return errors.Join(own(p), a.argument().Check(p))
	}
	t.Naming.Find, t.Naming.IfExists, t.Recovery.EventuallyConsistent = a.read, resource.Overwrite, true
	t.Create, t.Read, t.Delete = a.put, a.read, a.Remove
	t.Changes = []resource.Change{{Of: []string{"policy"}, Send: a.put}}
	return t
}

func (a Attached) argument() Argument { return Argument{"policy", a.Kind} }

func (a Attached) put(ctx context.Context, o *resource.Operation) error {
	document, err := a.argument().Document(o)
	if err != nil {
		return err
	}
	if err := a.Put(ctx, o, document); err != nil {
		return err
	}
	o.Set(a.Place(o.State))
	return nil
}

func (a Attached) read(ctx context.Context, o *resource.Operation) error {
	stored, err := a.Get(ctx, o)
	if err != nil {
		return err
	}
	if a.isRewriteOfWritten(o, stored) {
		stored = o.Written().String("policy")
	}
	o.Set(a.Place(o.State))
	return a.argument().Set(o, stored)
}

// noteRewritten holds the fingerprint of what S3 made of the canonical users in the document that is in state.
const noteRewritten = "rewritten_policy"

// isRewriteOfWritten learns S3's rewrite in the read after a write, and recognises it in each refresh.
func (a Attached) isRewriteOfWritten(o *resource.Operation, stored string) bool {
	written := o.Written().String("policy")
	if !policy.StoresAs(written, stored) {
		return false
	}
	fingerprint := fmt.Sprintf("%x", sha256.Sum256([]byte(policy.Meaning(stored))))
	isNoted := o.Notes[noteRewritten] == fingerprint
	if o.Planned == nil {
		return isNoted
	}
	if isNoted && policy.StoresAs(o.Prior.String("policy"), stored) {
		return false // Only the users have changed, and this is a stale read of the old ones.
	}
	o.Notes[noteRewritten] = fingerprint
	return true
}
