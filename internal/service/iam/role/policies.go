package role

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
)

// inlinePolicies returns the documents in a role's inline_policy blocks, by name. A block that lacks either part says nothing.
func inlinePolicies(b block.Block) map[string]string {
	documents := map[string]string{}
	for _, p := range b.Blocks(inline) {
		if p.String("name") != "" && p.String("policy") != "" {
			documents[p.String("name")] = p.String("policy")
		}
	}
	return documents
}

func inlineParts(role block.Block) (ledger.Key, []string) {
	return iam.InlinePolicyKey(role.String("name"), ""), block.Convert(slices.Collect(maps.Keys(inlinePolicies(role))), strings.ToLower)
}

func managedParts(role block.Block) (ledger.Key, []string) {
	return iam.AttachmentKey(role.String("name"), ""), block.Convert(role.Strings(managed), strings.ToLower)
}

// warnOfDeletedPolicies is for a listed policy that this plan replaces or destroys. Terraform deletes it before it updates the role.
func warnOfDeletedPolicies(p *resource.Planning) {
	if p.Config[managed] == nil || len(p.Replaced()) > 0 {
		return
	}
	for _, id := range p.Prior.Strings(managed) {
		getsNewName := func(c resource.PlannedChange) bool { return c.Prior["arn"] == id && resource.LeavesNameOut(c.Config) }
		if p.Client.Ledger.Facts(iam.PolicyKey(id)).DeletePlanned && p.Changed(managed) != plan.No && !slices.ContainsFunc(p.Others("aws_iam_policy"), getsNewName) {
			p.Warn(managed, "Deleting a policy that a role holds", "This plan deletes %s, which IAM refuses while the role %q has it. %s With create_before_destroy and another name, nothing more is needed.",
				id, p.Prior.String("name"), iam.HeldPolicyCure)
		}
	}
}

// adjustInline ignores the empty block, which stands for no policies.
func adjustInline(p *resource.Planning) {
	switch {
	case p.Creating():
	case block.HasUnknown(p.Desired[inline]):
		p.Keep(inline, plan.Maybe)
	default:
		p.Keep(inline, plan.Known(maps.EqualFunc(inlinePolicies(p.Prior), inlinePolicies(p.Desired), policy.Equal)))
	}
}

var inlinePath = block.Path{inline, block.InSet, "policy"}

// checkInline checks only the documents that are about to be sent.
func checkInline(p *resource.Planning) error {
	if p.Changed(inline) == plan.No {
		return nil
	}
	var problems []error
	for _, b := range p.Desired.Blocks(inline) {
		name, document := b.String("name"), b.String("policy")
		switch {
		case block.HasUnknown(b), name == "" && document == "", policy.Equal(inlinePolicies(p.Prior)[name], document) && document != "":
		case name == "" || document == "":
			p.Warn(inline, "Inline policy not sent", "An inline_policy block has a name or a policy, but not both, so it has no effect. Complete it or empty it.")
		case !policydoc.IsTestPlaceholder(p, document):
			warnings, err := policydoc.Vet(policy.Role, inlinePath, document, "")
			if problem, found := errors.AsType[*block.Problem](err); found {
				problem.Detail = fmt.Sprintf("In the inline policy %q: %s", name, problem.Detail)
			}
			p.Warnings, problems = append(p.Warnings, warnings...), append(problems, err)
		}
	}
	return errors.Join(problems...)
}

func readPolicies(ctx context.Context, o *resource.Operation) error {
	names, err := iam.InlinePolicyNames(ctx, o.Client, o.ID())
	if err != nil {
		return fmt.Errorf("listing inline policies: %w", err)
	}
	var blocks []block.Block
	for _, name := range names {
		document, err := iam.GetInlinePolicy(ctx, o.Client, o.ID(), name)
		if err != nil && iam.IgnoreMissing(err) == nil {
			return retry.ErrIncomplete // The list is out of date, which says nothing about the role.
		} else if err != nil {
			return fmt.Errorf("reading the inline policy %q: %w", name, err)
		}
		iam.NotePolicy(o, o.ID(), name, document)
		blocks = append(blocks, block.Block{"name": name, "policy": policydoc.Normal(policy.Role, document)})
	}
	attached, err := iam.AttachedPolicies(ctx, o.Client, o.ID())
	if err != nil {
		return fmt.Errorf("listing managed policies: %w", err)
	}
	for _, policyARN := range attached {
		iam.NotePolicy(o, o.ID(), policyARN, "")
	}
	o.Set(block.Block{inline: blocks, managed: attached})
	if written := o.Written(); !block.HasUnknown(written[inline]) && maps.EqualFunc(inlinePolicies(written), inlinePolicies(o.State), policy.Equal) {
		o.Set(block.Block{inline: written[inline]}) // Keeps an empty block.
	}
	return nil
}

// takeAway removes something from the role. "Not found" may be stale, and in the end means that it is gone.
func takeAway(ctx context.Context, remove func() error) error {
	return iam.IgnoreMissing(retry.Call(ctx, remove, retry.OnCode(retry.RecheckWindow, iam.NotFound...)))
}

// syncInline deletes before it writes, because all of a role's inline policies share one quota.
func syncInline(ctx context.Context, o *resource.Operation) error {
	before, after := inlinePolicies(o.Prior), inlinePolicies(o.Planned)
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(after)), func(name string) bool { return policy.Equal(before[name], after[name]) })
	for _, name := range changed {
		if _, err := policydoc.Vet(policy.Role, inlinePath, after[name], ""); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] != "" {
			continue
		}
		if err := takeAway(ctx, func() error { return iam.DeleteInlinePolicy(ctx, o.Client, o.ID(), name) }); err != nil {
			return fmt.Errorf("deleting the inline policy %q: %w", name, err)
		}
	}
	for _, name := range changed {
		if err := iam.PutInlinePolicy(ctx, o.Client, o.ID(), name, policydoc.Normal(policy.Role, after[name])); err != nil {
			return fmt.Errorf("writing the inline policy %q: %w", name, err)
		}
	}
	return nil
}

func syncManaged(ctx context.Context, o *resource.Operation) error {
	before, after := o.Prior.Strings(managed), o.Planned.Strings(managed)
	for _, id := range before {
		if slices.Contains(after, id) {
			continue
		}
		if err := takeAway(ctx, func() error { return iam.Detach(ctx, o.Client, o.ID(), id) }); err != nil {
			return fmt.Errorf("detaching %s: %w", id, err)
		}
	}
	for _, id := range after {
		if slices.Contains(before, id) {
			continue
		}
		// A mistyped ARN gets the same code as a new role, so it is given only as long as a new policy needs.
		missing := retry.OnCode(retry.ReplicaLagWindow, iam.NotFound...)
		if err := retry.Call(ctx, func() error { return iam.Attach(ctx, o.Client, o.ID(), id) }, missing); err != nil {
			return fmt.Errorf("attaching %s: %w", id, err)
		}
	}
	return nil
}
