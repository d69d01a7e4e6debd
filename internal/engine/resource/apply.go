package resource

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ApplyResourceChange creates, updates or deletes a resource.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	resp := &tfprotov5.ApplyResourceChangeResponse{
		NewState: req.PriorState, NewIdentity: req.PlannedIdentity, Private: req.PlannedPrivate,
		UnsafeToUseLegacyTypeSystem: true,
	}
	o, err := s.openApply(req)
	if err != nil {
		resp.Diagnostics = diagnostics(err, nil)
		return resp, nil
	}
	state, err := o.apply(withProviderMeta(ctx, req.ProviderMeta))
	applied, encodeErr := o.encode(state)
	if encodeErr == nil {
		resp.NewState, resp.NewIdentity, resp.Private = applied.state, applied.identity, applied.private
	}
	resp.Diagnostics = append(diagnostics(err, o.warnings), diagnostics(encodeErr, nil)...)
	return resp, nil
}

func (s *Server) openApply(req *tfprotov5.ApplyResourceChangeRequest) (*Operation, error) {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return nil, err
	}
	o, err := r.open(client, req.PriorState, req.PlannedIdentity, req.PlannedPrivate)
	if err != nil {
		return nil, err
	}
	if o.Planned, err = block.Decode(req.PlannedState, r.stateType()); err != nil || o.Planned == nil {
		return o, err
	}
	o.State = maps.Clone(o.Planned)
	o.Client, err = inRegion(client, o.Planned)
	return o, err
}

// apply returns the state to save, with or without an error.
func (o *Operation) apply(ctx context.Context) (block.Block, error) {
	r := o.resource
	var err error
	switch {
	case o.Planned == nil:
		if err = o.run(ctx, schema.TimeoutDelete, "deleting", r.Delete); err == nil {
			return nil, nil
		}
		return o.Prior, err
	case o.Prior == nil:
		o.certain = block.Block{schema.TimeoutsConfigKey: o.Planned[schema.TimeoutsConfigKey]}
		for _, name := range r.Local {
			o.certain[name] = o.Planned[name]
		}
		if err = o.run(ctx, schema.TimeoutCreate, "creating", r.Create); o.ID() == "" {
			return nil, err
		}
	default:
		err = o.run(ctx, schema.TimeoutUpdate, "updating", r.Update)
	}

	if err != nil {
		r.shape().Settle(o.certain)
		return o.certain, err
	}
	r.shape().SettleApplied(o.State, o.Prior, o.Planned)
	return o.State, nil
}
