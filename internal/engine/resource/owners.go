package resource

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Two resources can manage one object: two attachments of one policy, or an attachment and the role's own list of policies.
// They are told so. When one of them leaves the configuration, the object must stay for the other:
//
//   - If the one that stays is planned first, it marks the object as Wanted, and the delete leaves it in AWS.
//   - If the delete is planned first, the one that stays plans an update. The apply plans it again, so the same two
//     cases come up there, and the update makes the object again if the delete has come first.

// planOwnership records what a resource that stays or is new will manage.
func (r *served) planOwnership(p *Planning, counted bool) {
	for _, inline := range r.Relations.Inline {
		if r.listsInline(p, inline.Argument) {
			r.planInline(p, inline)
		}
	}
	if counted || !r.isNamed(p) {
		return
	}
	key := r.key(p.Client, p.Desired)
	if part := append(r.parts(p.Client, p.Desired), key)[0]; part.Container != "" {
		r.warnIfListedInline(p, p.Client.Ledger.Update(containerOf(part), func(f *ledger.Facts) { f.Owners++ }))
	}
	if r.ifExists(p.Desired) != Overwrite {
		return
	}
	facts := p.Client.Ledger.Update(key, func(f *ledger.Facts) { f.Owners, f.Wanted = f.Owners+1, f.Wanted || !p.Creating() })
	if facts.Owners > 1 {
		p.Warnings = append(p.Warnings, block.Path{}.Problem("Two resources manage one object",
			"Another resource of this configuration also manages the %s %q. AWS holds only one, so each apply can undo the other's settings. Keep one of the two.",
			r.Noun, strings.TrimSpace(key.Container+" "+key.Name)))
	}
	if facts.DeletePlanned {
		planRewrite(p, "id")
	}
}

// planRewrite makes sure that the plan is an update.
func planRewrite(p *Planning, argument string) {
	if !p.Creating() && p.ChangedBesides() != plan.Yes {
		p.Recompute(argument, plan.Yes)
	}
}

// isNamed reports whether a plan already says which object it is about.
func (r *served) isNamed(p *Planning) bool {
	for name, field := range r.Schema {
		if field.ForceNew && block.HasUnknown(p.Config[name]) {
			return false
		}
	}
	return r.Naming.GeneratedPrefix == "" || p.Desired.String("name") != ""
}

func containerOf(part ledger.Key) ledger.Key {
	part.Name = ""
	return part
}

// listsInline is false of a list that ignore_changes has copied from state. Nobody wrote it, so it must not keep an object from being deleted.
func (r *served) listsInline(p *Planning, argument string) bool {
	return !r.shape().IsLeftOut(argument, p.Config[argument]) &&
		p.IsAsWritten(func(config block.Block) any { return []any{config["name"], config["name_prefix"], config[argument]} })
}

func (r *served) planInline(p *Planning, inline Inline) {
	shared, parts := inline.Parts(p.Desired)
	if shared = r.inOwnRegion(p.Client, shared); shared.Container == "" {
		return
	}
	listedIn := fmt.Sprintf("%s of the %s %q", inline.Argument, r.Noun, shared.Container)
	r.warnIfListedInline(p, p.Client.Ledger.Update(shared, func(f *ledger.Facts) { f.ListedIn = listedIn }))
	for _, shared.Name = range parts {
		if !p.Creating() && p.Client.Ledger.Update(shared, func(f *ledger.Facts) { f.Wanted = true }).DeletePlanned {
			planRewrite(p, inline.Argument)
		}
	}
}

func (r *served) warnIfListedInline(p *Planning, container ledger.Facts) {
	if container.ListedIn != "" && container.Owners > 0 {
		p.Warnings = append(p.Warnings, block.Path{}.Problem("Inline list and separate resources undo each other",
			"%s is written, so each apply removes whatever it does not list, and a separate resource then adds it again. "+
				"Move everything into that list, or leave the argument out and use only separate resources.", container.ListedIn))
	}
}

// noteWritten records that an object is this resource's now, even if the write has failed halfway.
func (o *Operation) noteWritten() {
	if o.ID() == "" {
		return
	}
	o.Client.Ledger.Update(o.key(), func(f *ledger.Facts) {
		f.Written, f.Deleted, f.DeletePlanned, f.SkipDestroy = true, false, false, skipsDestroy(o.Planned)
	})
	for _, part := range o.resource.parts(o.Client, o.Planned) {
		o.Client.Ledger.Update(part, func(f *ledger.Facts) { f.Deleted, f.DeletePlanned, f.Released = false, false, false })
	}
	o.resource.joinParents(o.Client, maps.Clone(o.Planned))
}

// resendDeletedParts sends an inline list again if another resource of this apply has deleted one of its objects.
func (o *Operation) resendDeletedParts(ctx context.Context, inline Inline) (sent bool, err error) {
	shared, parts := inline.Parts(o.Planned)
	shared = o.resource.inOwnRegion(o.Client, shared)
	for _, shared.Name = range parts {
		if facts := o.Client.Ledger.Facts(shared); facts.DeletePlanned && facts.Wanted {
			unlock, err := o.Client.Ledger.Lock(ctx, shared) // The delete may still be under way.
			if err != nil {
				return false, err
			}
			unlock()
			sent = true
		}
	}
	if !sent {
		return false, nil
	}
	asNew := o.scratch()
	asNew.Prior = nil
	return asNew.send(ctx, slices.DeleteFunc(slices.Clone(o.resource.AfterCreate), func(c Change) bool { return !slices.Contains(c.Of, inline.Argument) }))
}
