package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ReadResource refreshes a resource, and repairs its identity.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	defer s.BeginCall()()
	resp := &tfprotov5.ReadResourceResponse{NewState: req.CurrentState, NewIdentity: req.CurrentIdentity, Private: req.Private}
	warnings, err := s.read(withProviderMeta(ctx, req.ProviderMeta), req, resp)
	resp.Diagnostics = diagnostics(err, warnings)
	return resp, nil
}

func (s *Server) read(ctx context.Context, req *tfprotov5.ReadResourceRequest, resp *tfprotov5.ReadResourceResponse) ([]*block.Problem, error) {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return nil, err
	}
	o, err := r.open(client, req.CurrentState, req.CurrentIdentity, req.Private)
	if err != nil {
		return nil, err
	}
	if err := o.refresh(ctx, retry.NotFoundFor(retry.RecheckWindow)); retry.IsNotFound(err) {
		tflog.Warn(ctx, "The object is gone, so it leaves the state", map[string]any{"id": o.ID()})
		o.release()
		o.State = nil
	} else if err != nil {
		return nil, err
	}
	read, err := o.encode(o.State)
	if err == nil {
		resp.NewState, resp.NewIdentity, resp.Private = read.state, read.identity, read.private
	}
	return o.warnings, err
}

func (o *Operation) refresh(ctx context.Context, transients ...retry.Transient) error {
	return o.run(ctx, schema.TimeoutRead, "reading", func(ctx context.Context, o *Operation) error {
		return retry.Call(ctx, func() error { return o.read(ctx) }, transients...)
	})
}
