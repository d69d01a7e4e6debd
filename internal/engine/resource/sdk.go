package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// The calls in this file need only a type's schema, so the plugin SDK answers them.

// sdkFor returns the server that knows a resource type. For a name that is not in the table, it is the one that reports that.
func (s *Server) sdkFor(typeName string) tfprotov5.ProviderServer {
	if r := s.resources[typeName]; r != nil {
		return r().sdk()
	}
	return s.Protocol
}

// ValidateResourceTypeConfig checks a configuration against its schema.
func (s *Server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	if r, client, err := s.lookUp(req.TypeName); err == nil {
		r.noteValidated(client, req.Config)
	}
	return s.sdkFor(req.TypeName).ValidateResourceTypeConfig(ctx, req)
}

// ValidateDataSourceConfig checks a data source's configuration against its schema.
func (s *Server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	if source := s.dataSources[req.TypeName]; source != nil {
		return source().sdk().ValidateDataSourceConfig(ctx, req)
	}
	return s.Protocol.ValidateDataSourceConfig(ctx, req)
}

// UpgradeResourceState reads a stored state of any version.
func (s *Server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return s.sdkFor(req.TypeName).UpgradeResourceState(ctx, req)
}

// UpgradeResourceIdentity reads a stored identity.
func (s *Server) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return s.sdkFor(req.TypeName).UpgradeResourceIdentity(ctx, req)
}

// MoveResourceState refuses a move from another type.
func (s *Server) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return s.sdkFor(req.TargetTypeName).MoveResourceState(ctx, req)
}

// GenerateResourceConfig turns an imported state into a configuration.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	if r := s.resources[req.TypeName]; r != nil && r().Import.TrimConfig != nil {
		state, err := block.Decode(req.State, r().stateType())
		if err == nil && state != nil {
			r().Import.TrimConfig(state)
			req = &tfprotov5.GenerateResourceConfigRequest{TypeName: req.TypeName}
			req.State, err = block.Encode(state, r().stateType())
		}
		if err != nil {
			return &tfprotov5.GenerateResourceConfigResponse{Diagnostics: diagnostics(err, nil)}, nil
		}
	}
	return s.sdkFor(req.TypeName).GenerateResourceConfig(ctx, req)
}
