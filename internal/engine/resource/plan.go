package resource

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// PlanResourceChange plans a create, an update, a replacement or a destroy.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	defer s.BeginCall()()
	resp := &tfprotov5.PlanResourceChangeResponse{
		PlannedState:    req.ProposedNewState,
		PlannedPrivate:  req.PriorPrivate,
		PlannedIdentity: req.PriorIdentity,
		// Plans keep prior spellings, and states hold "" for null, as those of hashicorp/aws do.
		UnsafeToUseLegacyTypeSystem: true,
	}
	warnings, err := s.plan(withProviderMeta(ctx, req.ProviderMeta), req, resp)
	resp.Diagnostics = diagnostics(err, warnings)
	return resp, nil
}

func (s *Server) plan(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest, resp *tfprotov5.PlanResourceChangeResponse) ([]*block.Problem, error) {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return nil, err
	}
	destroying, err := req.ProposedNewState.IsNull()
	if err != nil {
		return nil, err
	}
	o, err := r.open(client, req.PriorState, req.PriorIdentity, req.PriorPrivate)
	if err == nil && destroying {
		resp.PlannedPrivate, err = o.encodePrivate(o.planDelete(false))
		plansOf(client, r.name).add(func() PlannedChange { return PlannedChange{Prior: o.Prior} })
	}
	if err != nil || destroying {
		return nil, err
	}
	config, err := block.Decode(req.Config, r.stateType())
	if err != nil {
		return nil, err
	}
	p := r.startPlan(client, o, config)
	p.activity = &s.activity
	if p.Client, err = inRegion(client, p.Desired); err != nil {
		return nil, err
	}
	planned, forApply, err := r.decide(ctx, o, p)
	if err != nil && p.Command() != "destroy" {
		return p.Warnings, err
	} else if err != nil {
		tflog.Warn(ctx, "The configuration would be refused, which does not matter to a destroy", map[string]any{"error": err.Error()})
	}

	change := PlannedChange{Prior: o.Prior, Config: p.Config, After: planned, Replaces: len(p.Replaced()) > 0}
	plansOf(client, r.name).add(func() PlannedChange { return change })
	if change.Replaces {
		forApply.Counted, forApply.Checked = true, r.previewSuccessor(ctx, client, p)
	}
	for _, name := range p.Replaced() {
		resp.RequiresReplace = append(resp.RequiresReplace, attributePath(block.Path{name}))
	}
	var stateErr, identityErr, privateErr error
	if resp.PlannedState = req.PriorState; p.ChangedBesides() != plan.No {
		resp.PlannedState, stateErr = block.Encode(planned, r.stateType())
	}
	if resp.PlannedIdentity = nil; !p.Creating() {
		resp.PlannedIdentity, identityErr = r.identity(o.Client, o.Prior, o.identity)
	}
	resp.PlannedPrivate, privateErr = o.encodePrivate(forApply)
	return p.Warnings, errors.Join(stateErr, identityErr, privateErr)
}

// decide lets the type adjust and check the plan, and records it in the ledger.
func (r *served) decide(ctx context.Context, o *Operation, p *Planning) (planned block.Block, forApply handover, err error) {
	if r.Adjust != nil {
		r.Adjust(ctx, p)
	}
	r.replaceWithParents(p)
	switch {
	case len(p.Replaced()) > 0: // Terraform asks again, with no prior state.
		forApply = o.planDelete(true)
	case p.Creating():
		err, forApply = r.check(ctx, p, o.handover.Checked), o.handover
		r.planOwnership(p, forApply.Counted)
		forApply.Keep = forApply.Keep || skipsDestroy(p.Desired)
		forApply.Successors = r.asSuccessor(p.Desired)
		early := carryDependents(p.Client, r.key(p.Client, p.Desired), func(f *ledger.Facts) { f.CreatePlanned = true })
		forApply.Dependents = append(forApply.Dependents, early...)
	default:
		err, forApply.Counted = r.check(ctx, p, false), true // Under -replace, Terraform asks again here too.
		r.planOwnership(p, false)
	}
	planned = p.Planned()
	return planned, forApply, errors.Join(err, r.Timeouts.plan(p.Change, planned))
}

func (r *served) check(ctx context.Context, p *Planning, previewed bool) error {
	if err := errors.Join(r.checkArguments(p), r.checkRequiredTags(ctx, p)); err != nil || r.Preflight == nil || p.ChangedBesides() == plan.No {
		return err
	}
	// The preview saw another configuration if ignore_changes applies, which it does only to the first plan.
	if previewed && slices.ContainsFunc(p.Others(r.name), func(c PlannedChange) bool { return c.Replaces && reflect.DeepEqual(c.Config, p.Config) }) {
		return nil
	}
	return r.Preflight(ctx, p)
}

// previewSuccessor gives the first plan of a replacement the warnings about the new object, because Terraform drops those
// of the second. It leaves errors to the second, and reports whether there were none.
func (r *served) previewSuccessor(ctx context.Context, client *conns.Client, p *Planning) (passed bool) {
	next := r.startPlan(client, &Operation{Notes: maps.Clone(p.Notes)}, p.Config)
	next.Client, next.activity = p.Client, p.activity
	if r.Adjust != nil {
		r.Adjust(ctx, next)
	}
	passed = r.check(ctx, next, false) == nil
	r.planOwnership(next, false)
	for _, warning := range next.Warnings {
		if passed && !slices.ContainsFunc(p.Warnings, func(given *block.Problem) bool { return given.Error() == warning.Error() }) {
			p.Warnings = append(p.Warnings, warning)
		}
	}
	return passed
}

func (r *served) checkArguments(p *Planning) error {
	if r.Check == nil {
		return p.RefuseBlanks()
	}
	own := r.Check(p)
	problems := []error{own}
	for _, blank := range split(p.RefuseBlanks()) {
		// The type's own words for a blank are the better ones.
		if !slices.ContainsFunc(split(own), func(err error) bool { return placeOf(err) == placeOf(blank) }) {
			problems = append(problems, blank)
		}
	}
	return errors.Join(problems...)
}

func placeOf(err error) string {
	if problem, found := errors.AsType[*block.Problem](err); found {
		return problem.Path.String()
	}
	return ""
}

// startPlan plans what all resources have in common.
func (r *served) startPlan(client *conns.Client, o *Operation, config block.Block) *Planning {
	config = maps.Clone(config)
	config["id"] = nil // Optional only in name: the plugin SDK declares it so.
	p := &Planning{Change: plan.New(r.shape(), o.Prior, config), Notes: o.Notes, Command: terraformCommand, validated: r.validatedConfigs(client)}

	if r.has("region") {
		// While the provider's region is unknown, an object stays where it is, and a new one's is unknown too.
		if !block.IsUnknown(config["region"]) && client.RegionIsFinal() {
			p.Set("region", cmp.Or(config.String("region"), client.Region))
		}
		// States from before the argument existed were always in the provider's region.
		p.Keep("region", plan.Known(!p.Creating() && o.Prior.String("region") == "" && p.Desired["region"] == client.Region))
	}
	if r.has("tags_all") {
		planTags(p.Change, client.Tags)
	}
	return p
}
