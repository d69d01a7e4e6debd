package intercept

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/retry"
)

// ReadResource refreshes a resource, and repairs its identity.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	read, err := s.read(withProviderMeta(ctx, req.ProviderMeta), req)
	if err != nil {
		read = result{req.CurrentState, req.CurrentIdentity, req.Private}
	}
	return &tfprotov5.ReadResourceResponse{
		NewState: read.state, NewIdentity: read.identity, Private: read.private, Diagnostics: diagnostics(err, nil),
	}, nil
}

func (s *Server) read(ctx context.Context, req *tfprotov5.ReadResourceRequest) (result, error) {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return result{}, err
	}
	o, err := r.open(client, req.CurrentState, req.CurrentIdentity, req.Private)
	if err != nil {
		return result{}, err
	}
	// Forgetting a live object costs far more than asking again for a moment.
	switch err := o.refresh(ctx, retry.NotFoundFor(retry.Moment)); {
	case retry.IsNotFound(err):
		tflog.Warn(ctx, "The object is gone, so it leaves the state", map[string]any{"id": o.ID()})
		return o.encode(nil)
	case err != nil:
		return result{}, err
	default:
		return o.encode(o.State)
	}
}

func (o *Operation) refresh(ctx context.Context, transients ...retry.Transient) error {
	return o.run(ctx, schema.TimeoutRead, "reading", func(ctx context.Context, o *Operation) error {
		return retry.Call(ctx, func() error { return o.resource.Read(ctx, o) }, transients...)
	})
}
