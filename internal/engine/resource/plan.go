package resource

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// PlanResourceChange plans a create, an update, a replacement or a destroy.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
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
	if destroying, err := req.ProposedNewState.IsNull(); destroying || err != nil {
		return nil, err
	}
	config, err := block.Decode(req.Config, r.stateType())
	if err != nil {
		return nil, err
	}
	o, err := r.open(client, req.PriorState, req.PriorIdentity, req.PriorPrivate)
	if err != nil {
		return nil, err
	}

	p := r.startPlan(client, o, config)
	if p.Client, err = inRegion(client, p.Desired); err != nil {
		return nil, err
	}
	if r.Adjust != nil {
		r.Adjust(ctx, p)
	}
	replaced := p.Replaced()
	for _, name := range replaced {
		resp.RequiresReplace = append(resp.RequiresReplace, attributePath(block.Path{name}))
	}
	if len(replaced) == 0 {
		err = r.check(p)
	}
	planned := p.Planned()
	if err = errors.Join(err, r.Timeouts.plan(p.Change, planned)); err != nil && p.Command() != "destroy" {
		return p.Warnings, err
	} else if err != nil {
		tflog.Warn(ctx, "The configuration would be refused, which does not matter to a destroy", map[string]any{"error": err.Error()})
		err = nil
	}

	if p.Creating() {
		r.noteCreate(p)
		resp.PlannedPrivate, resp.PlannedIdentity = nil, nil
	} else if resp.PlannedIdentity, err = r.identity(o.Client, o.Prior, o.identity); err != nil {
		return p.Warnings, err
	}
	resp.PlannedState = req.PriorState
	if p.ChangedBesides() != plan.No {
		resp.PlannedState, err = block.Encode(planned, r.stateType())
	}
	return p.Warnings, err
}

func (r *served) check(p *Planning) error {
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
	p := &Planning{Change: plan.New(r.shape(), o.Prior, config), Notes: o.Notes, Command: terraformCommand}

	if r.has("region") {
		// While the provider's region is unknown, an object stays where it is, and a new one's is unknown too.
		if !block.IsUnknown(config["region"]) && client.RegionIsFinal() {
			p.Set("region", cmp.Or(config.String("region"), client.Region))
		}
		// States from before the argument existed were always in the provider's region.
		p.Keep("region", plan.Known(!p.Creating() && o.Prior.String("region") == "" && p.Desired["region"] == client.Region))
	}
	if r.has("tags_all") {
		client.Tags.Plan(p.Change)
	}
	return p
}
