package resource

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// ApplyResourceChange creates, updates or deletes a resource.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	defer s.BeginCall()()
	resp := &tfprotov5.ApplyResourceChangeResponse{
		NewState: req.PriorState, NewIdentity: req.PlannedIdentity, Private: req.PlannedPrivate,
		UnsafeToUseLegacyTypeSystem: true,
	}
	o, err := s.openApply(req)
	if err != nil {
		resp.Diagnostics = diagnostics(err, nil)
		return resp, nil
	}
	err = o.apply(withProviderMeta(ctx, req.ProviderMeta))
	var applied result
	finishErr := guard.Recover(func() (finishErr error) { applied, finishErr = o.encode(o.finalState(err)); return finishErr })
	if finishErr != nil && o.Prior == nil {
		applied = o.salvage()
	}
	if finishErr == nil || applied.state != nil {
		resp.NewState, resp.NewIdentity, resp.Private = applied.state, applied.identity, applied.private
	}
	resp.Diagnostics = append(diagnostics(err, o.warnings), diagnostics(finishErr, nil)...)
	return resp, nil
}

func (s *Server) openApply(req *tfprotov5.ApplyResourceChangeRequest) (*Operation, error) {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return nil, err
	}
	o, err := r.open(client, req.PriorState, req.PlannedIdentity, req.PlannedPrivate)
	if err == nil {
		o.Planned, err = block.Decode(req.PlannedState, r.stateType())
	}
	if err == nil {
		o.Config, err = block.Decode(req.Config, r.stateType())
	}
	if err != nil {
		return nil, err
	}
	if o.Planned == nil {
		return o, s.receiveDependents(o)
	}
	o.Client, err = inRegion(client, o.Planned)
	return o, err
}

func (o *Operation) apply(ctx context.Context) error {
	if o.Planned == nil {
		return o.run(ctx, schema.TimeoutDelete, "deleting", remove)
	}
	if o.State = maps.Clone(o.Planned); o.Prior != nil {
		return o.run(ctx, schema.TimeoutUpdate, "updating", update)
	}
	o.Notes, o.private = Notes{}, nil // They were those of the object that this one replaces.
	o.created = block.Block{schema.TimeoutsConfigKey: o.Planned[schema.TimeoutsConfigKey]}
	for _, name := range o.resource.Local {
		o.created[name] = o.Planned[name]
	}
	return o.run(ctx, schema.TimeoutCreate, "creating", create)
}

// finalState returns the state to save after an apply that ended with err. It is nil when there is no object.
func (o *Operation) finalState(err error) block.Block {
	switch {
	case o.Planned == nil && err == nil, o.Prior == nil && o.ID() == "":
		return nil
	case o.Prior != nil && err != nil:
		return o.Prior
	case err != nil:
		o.resource.shape().Settle(o.created)
		return o.created
	default:
		o.resource.shape().SettleApplied(o.State, o.Prior, o.Planned)
		return o.State
	}
}

// salvage encodes a new object whose whole state cannot be: it keeps each attribute that encodes by itself.
// With its id in state the object is tainted and not lost.
func (o *Operation) salvage() (saved result) {
	kept := block.Block{}
	for name, value := range o.created {
		err := guard.Recover(func() error { _, err := block.Encode(block.Block{name: value}, o.resource.stateType()); return err })
		if err == nil && !block.HasUnknown(value) {
			kept[name] = value
		}
	}
	if kept["id"] != nil {
		o.resource.shape().EmptyBlocks(kept)
		_ = guard.Recover(func() (err error) { saved, err = o.encode(kept); return err }) // The first failure is the one reported.
	}
	return saved
}
