// Package policydoc manages a policy document that is stored on something else: a bucket or a role.
// Such a policy has no existence of its own in AWS: a write overwrites it, whoever wrote it before.
package policydoc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

// Attached is one kind of attached policy. Its calls find the policy by the state that they are given,
// and mark AWS's "not found" as retry.ErrNotFound.
type Attached struct {
	Kind policy.Kind
	// Place returns the id and the other arguments that say where a new policy goes.
	Place  func(planned block.Block) block.Block
	Put    func(ctx context.Context, client *conns.Client, place block.Block, document string) error
	Get    func(ctx context.Context, client *conns.Client, place block.Block) (string, error)
	Remove func(ctx context.Context, client *conns.Client, place block.Block) error
	// Transients are the errors of Put and Remove that pass.
	Transients []retry.Transient
}

// Complete gives a resource its rules and operations.
func (p Attached) Complete(r *resource.Type) *resource.Type {
	r.Rules = rules
	r.Adjust, r.Check = p.adjust, p.check
	r.Create, r.Read, r.Update, r.Delete = p.create, p.read, p.update, p.delete
	return r
}

func (p Attached) create(ctx context.Context, o *resource.Operation) error {
	place, document := p.Place(o.Planned), o.Planned.String("policy")
	entry, err := p.holdToWrite(ctx, o, place)
	if err != nil {
		return err
	}
	defer entry.Release()

	made := func() {
		entry.Written = true
		o.Set(place)
	}
	err = o.Make(ctx, place.String("id"), func(ctx context.Context) error {
		err := p.put(ctx, o, place)
		if err == nil {
			made()
		}
		return err
	}, func(ctx context.Context) error {
		stored, err := p.Get(ctx, o.Client, place)
		if err != nil {
			return err
		}
		if !policy.Equal(stored, document) {
			return retry.ErrNotFound
		}
		made()
		return nil
	})
	if err != nil {
		return err
	}
	return o.ReadBack(ctx)
}

func (p Attached) update(ctx context.Context, o *resource.Operation) error {
	entry, err := p.holdToWrite(ctx, o, o.State)
	if err != nil {
		return err
	}
	defer entry.Release()
	if err := p.put(ctx, o, o.State); err != nil {
		return err
	}
	entry.Written = true
	return o.ReadBack(ctx)
}

func (p Attached) holdToWrite(ctx context.Context, o *resource.Operation, place block.Block) (*ledger.Entry, error) {
	// The plan has said all there is to warn about. It may have let a refusal wait until now.
	if _, err := p.vet(o.Planned); err != nil {
		return nil, err
	}
	entry, err := p.hold(ctx, o, place)
	if err == nil && entry.Written {
		o.Warn("policy", "Two resources manage one policy",
			"Another resource in this apply has already written the policy %q, and this one overwrites it. "+
				"Keep one resource, and merge the documents with source_policy_documents in aws_iam_policy_document.", place.String("id"))
	}
	return entry, err
}

// hold ignores case, as IAM does in names. Bucket names have no capitals, and no colon.
func (p Attached) hold(ctx context.Context, o *resource.Operation, place block.Block) (*ledger.Entry, error) {
	return o.Client.Ledger.Hold(ctx, "policy "+strings.ToLower(place.String("id")))
}

func (p Attached) put(ctx context.Context, o *resource.Operation, place block.Block) error {
	// The bucket or role may have been made a moment ago.
	transients := append([]retry.Transient{retry.NotFoundFor(retry.Lag)}, p.Transients...)
	return retry.Call(ctx, func() error { return p.Put(ctx, o.Client, place, o.Planned.String("policy")) }, transients...)
}

func (p Attached) get(ctx context.Context, o *resource.Operation) (string, error) {
	stored, err := p.Get(ctx, o.Client, o.State)
	if err == nil && isCutShort(stored) && stored != o.Written().String("policy") {
		err = retry.ErrIncomplete
	}
	return stored, err
}

func isCutShort(document string) bool {
	err := json.NewDecoder(strings.NewReader(document)).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

func (p Attached) read(ctx context.Context, o *resource.Operation) error {
	stored, err := p.get(ctx, o)
	if err != nil {
		return err
	}
	if normal, err := p.Kind.Normalize(stored); err == nil {
		stored = normal
	}
	o.Set(p.Place(o.State))
	o.Set(block.Block{"policy": stored})
	p.noteStranded(o)
	return nil
}

// delete leaves a policy that this apply has written: the resource is being replaced under
// create_before_destroy, or has moved to a new address, and its successor now owns the policy.
func (p Attached) delete(ctx context.Context, o *resource.Operation) error {
	entry, err := p.hold(ctx, o, o.State)
	if err != nil {
		return err
	}
	defer entry.Release()
	if entry.Written {
		tflog.Info(ctx, "Leaving the policy to the resource that wrote it in this apply", map[string]any{"id": o.ID()})
		return nil
	}
	return retry.Remove(ctx,
		func() error { return p.Remove(ctx, o.Client, o.State) },
		func() error { _, err := p.get(ctx, o); return err },
		p.Transients...)
}
